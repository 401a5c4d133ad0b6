// The part of <stdio.h> that the machine does not provide. It knows the streams by these numbers.
#include <errno.h>
#include <stdio.h>
#include <string.h>

FILE* stdin = (FILE*)3;
FILE* stdout = (FILE*)1;
FILE* stderr = (FILE*)2;

void perror(const char* prefix) {
  if (prefix && *prefix != 0)
    fprintf(stderr, "%s: %s\n", prefix, strerror(errno));
  else
    fprintf(stderr, "%s\n", strerror(errno));
}

// Output is never buffered.
void setbuf(FILE*, char*) {}
int setvbuf(FILE*, char*, int, size_t) {
  return 0;
}
