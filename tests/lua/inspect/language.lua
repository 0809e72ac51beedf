local shader = fx.shader { fragment = "language.frag" }

function fx.draw()
  fx.pass():fill(shader, { u_gain = 3 + fx.time, u_unread = 7 })
end
