#include "physics/solver.h"

static const float NEXT_TO_NOTHING = 1e-20f;

void Solver::solve(std::vector<btCollisionObject *> *bodies, std::vector<Contact> *to_solve,
                   float dt, int iterations) {
    btContactSolverInfo info;
    info.m_timeStep = dt;
    // A tall stack needs many rounds to be stiff, and a great heap can afford only a few.
    const size_t BUDGET = 20000, MOST_ROUNDS = 150;
    info.m_numIterations = btMax(iterations, int(btMin(BUDGET / to_solve->size(), MOST_ROUNDS)));
    info.m_leastSquaresResidualThreshold = 1e-10f; // a change of speed, squared
    info.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS;
    info.m_warmstartingFactor = 1;
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_splitImpulseTurnErp = 0.8f;
    contacts = to_solve;
    solveGroup(bodies->data(), int(bodies->size()), nullptr, 0, nullptr, 0, info, nullptr, nullptr);
}

void Solver::add_rows(const Contact &contact, const btContactSolverInfo &info) {
    const int first = getOrInitSolverBody(*contact.first, info.m_timeStep);
    const int second = getOrInitSolverBody(*contact.second, info.m_timeStep);
    const int index = m_tmpSolverContactConstraintPool.size();
    point.m_normalWorldOnB = contact.normal;
    point.m_distance1 = contact.gap;
    point.m_combinedRestitution = 0; // `rebound` stands for it
    point.m_combinedFriction = contact.friction;
    point.m_appliedImpulse = contact.impulse;

    btSolverConstraint &row = m_tmpSolverContactConstraintPool.expandNonInitializing();
    row.m_solverBodyIdA = first;
    row.m_solverBodyIdB = second;
    row.m_frictionIndex = m_tmpSolverContactFrictionConstraintPool.size();
    btScalar relaxation = 1;
    setupContactConstraint(row, first, second, point, info, relaxation, contact.arm,
                           contact.second_arm);
    row.m_rhs += contact.rebound * row.m_jacDiagABInv;

    if (contact.gap > 0 && row.m_rhs < 0 && point.m_appliedImpulse == 0)
        return; // unlikely to close

    // Bullet skips the friction of a contact that has let go, and what it had so far would stay.
    row.m_lowerLimit = NEXT_TO_NOTHING;

    // Friction is limited along two axes, so one of them follows the slip.
    btVector3 slip = contact.first->getVelocityInLocalPoint(contact.arm) -
                     contact.second->getVelocityInLocalPoint(contact.second_arm);
    slip -= contact.normal * slip.dot(contact.normal);
    btVector3 axes[2];
    btPlaneSpace1(contact.normal, axes[0], axes[1]);
    if (slip.length2() > 1e-8f) {
        axes[0] = slip.normalized();
        axes[1] = axes[0].cross(contact.normal);
    }
    for (const btVector3 &axis : axes)
        addFrictionConstraint(axis, first, second, index, point, contact.arm, contact.second_arm,
                              contact.first, contact.second, relaxation, info);
}

void Solver::convertContacts(btPersistentManifold **, int, const btContactSolverInfo &info) {
    for (const Contact &contact : *contacts) add_rows(contact, info);
}

btScalar Solver::solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                               const btContactSolverInfo &info) {
    for (int i = 0; i < int(contacts->size()); i++) {
        float impulse = m_tmpSolverContactConstraintPool[i].m_appliedImpulse;
        (*contacts)[size_t(i)].impulse = impulse > NEXT_TO_NOTHING ? impulse : 0;
    }
    btContactSolverInfo without_points = info; // there are none to write the impulses back to
    without_points.m_solverMode &= ~SOLVER_USE_WARMSTARTING;
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count,
                                                                              without_points);
}
