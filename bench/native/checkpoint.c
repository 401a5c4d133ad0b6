// In a file of its own, so that a native build makes the call and keeps its memory in order around it.
void checkpoint(void) {}
