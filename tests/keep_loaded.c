// Linked into the sanitized programs. Once the GL driver is unloaded, all that its globals held
// would count as leaked, at addresses with no name.
int dlclose(void *library) {
    (void)library;
    return 0;
}
