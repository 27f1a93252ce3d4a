/* Drops a file on a window as a file manager does, by the XDND protocol, which xdotool does not speak. */
#ifndef TESTS_DEMOS_DROP_H
#define TESTS_DEMOS_DROP_H

/* Drops a file of the scratch folder on the window in the middle of the screen. Its name is written as in a URI. */
void drop_file(const char *name);

#endif
