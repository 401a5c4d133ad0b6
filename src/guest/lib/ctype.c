// <ctype.h> in the "C" locale.
#include <ctype.h>

static int isBetween(int c, unsigned first, unsigned last) {
  return (unsigned)c - first <= last - first;
}

int isascii(int c) {
  return isBetween(c, 0, 0x7f);
}
int isdigit(int c) {
  return isBetween(c, '0', '9');
}
int islower(int c) {
  return isBetween(c, 'a', 'z');
}
int isupper(int c) {
  return isBetween(c, 'A', 'Z');
}
int isprint(int c) {
  return isBetween(c, ' ', '~');
}
int isgraph(int c) {
  return isBetween(c, '!', '~');
}
int isalpha(int c) {
  return islower(c | 0x20);
}
int isalnum(int c) {
  return isalpha(c) || isdigit(c);
}
int isblank(int c) {
  return c == ' ' || c == '\t';
}
int iscntrl(int c) {
  return isascii(c) && !isprint(c);
}
int ispunct(int c) {
  return isgraph(c) && !isalnum(c);
}
int isspace(int c) {
  return c == ' ' || isBetween(c, '\t', '\r');
}
int isxdigit(int c) {
  return isdigit(c) || isBetween(c | 0x20, 'a', 'f');
}
int toascii(int c) {
  return c & 0x7f;
}
int tolower(int c) {
  return isupper(c) ? c | 0x20 : c;
}
int toupper(int c) {
  return islower(c) ? c & ~0x20 : c;
}
