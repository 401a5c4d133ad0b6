// <string.h> and <strings.h>. Everything goes byte by byte, so nothing is read that the caller did not offer.
#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <wchar.h>

void* memchr(const void* memory, int byte, size_t size) {
  for (const unsigned char* at = memory; size != 0; --size, ++at)
    if (*at == (unsigned char)byte)
      return (void*)at;
  return NULL;
}

void* memrchr(const void* memory, int byte, size_t size) {
  const unsigned char* bytes = memory;
  while (size-- != 0)
    if (bytes[size] == (unsigned char)byte)
      return (void*)(bytes + size);
  return NULL;
}

int memcmp(const void* left, const void* right, size_t size) {
  for (const unsigned char *a = left, *b = right; size != 0; --size, ++a, ++b)
    if (*a != *b)
      return *a - *b;
  return 0;
}

void* memmem(const void* memory, size_t size, const void* pattern, size_t patternSize) {
  for (const char* at = memory; size >= patternSize; --size, ++at)
    if (memcmp(at, pattern, patternSize) == 0)
      return (void*)at;
  return NULL;
}

void* mempcpy(void* to, const void* from, size_t size) {
  return (char*)__builtin_memcpy(to, from, size) + size;
}

void* memccpy(void* to, const void* from, int last, size_t size) {
  unsigned char* out = to;
  for (const unsigned char* in = from; size != 0; --size)
    if ((*out++ = *in++) == (unsigned char)last)
      return out;
  return NULL;
}

size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0)
    ++length;
  return length;
}

size_t strnlen(const char* text, size_t limit) {
  size_t length = 0;
  while (length < limit && text[length] != 0)
    ++length;
  return length;
}

// The optimiser turns loops into calls to this.
size_t wcslen(const wchar_t* text) {
  const wchar_t* end = text;
  while (*end != 0)
    ++end;
  return end - text;
}

char* stpcpy(char* to, const char* from) {
  while ((*to = *from++) != 0)
    ++to;
  return to;
}

char* strcpy(char* to, const char* from) {
  stpcpy(to, from);
  return to;
}

char* stpncpy(char* to, const char* from, size_t size) {
  const size_t length = strnlen(from, size);
  __builtin_memcpy(to, from, length);
  return __builtin_memset(to + length, 0, size - length);
}

char* strncpy(char* to, const char* from, size_t size) {
  stpncpy(to, from, size);
  return to;
}

char* strcat(char* to, const char* from) {
  stpcpy(to + strlen(to), from);
  return to;
}

static char* copyTerminated(char* to, const char* from, size_t length) {
  __builtin_memcpy(to, from, length);
  to[length] = 0;
  return to;
}

char* strncat(char* to, const char* from, size_t limit) {
  copyTerminated(to + strlen(to), from, strnlen(from, limit));
  return to;
}

size_t strlcpy(char* to, const char* from, size_t size) {
  const size_t length = strlen(from);
  if (size != 0)
    copyTerminated(to, from, length < size ? length : size - 1);
  return length;
}

size_t strlcat(char* to, const char* from, size_t size) {
  const size_t length = strnlen(to, size);
  return length + strlcpy(to + length, from, size - length);
}

char* strndup(const char* text, size_t limit) {
  const size_t length = strnlen(text, limit);
  char* copy = malloc(length + 1);
  return copy ? copyTerminated(copy, text, length) : NULL;
}

char* strdup(const char* text) {
  return strndup(text, SIZE_MAX);
}

int strcmp(const char* left, const char* right) {
  for (;; ++left, ++right) {
    const unsigned char a = *left, b = *right;
    if (a != b || a == 0)
      return a - b;
  }
}

int strncmp(const char* left, const char* right, size_t limit) {
  for (; limit != 0; --limit, ++left, ++right) {
    const unsigned char a = *left, b = *right;
    if (a != b || a == 0)
      return a - b;
  }
  return 0;
}

int strncasecmp(const char* left, const char* right, size_t limit) {
  for (size_t i = 0; i < limit; ++i) {
    const int a = tolower((unsigned char)left[i]), b = tolower((unsigned char)right[i]);
    if (a != b || a == 0)
      return a - b;
  }
  return 0;
}

int strcasecmp(const char* left, const char* right) {
  return strncasecmp(left, right, SIZE_MAX);
}
int strcoll(const char* left, const char* right) {
  return strcmp(left, right);
}
size_t strxfrm(char* to, const char* from, size_t size) {
  return strlcpy(to, from, size);
}

char* strchr(const char* text, int character) {
  for (; *text != (char)character; ++text)
    if (*text == 0)
      return NULL;
  return (char*)text;
}

char* strrchr(const char* text, int character) {
  return memrchr(text, character, strlen(text) + 1);
}

size_t strspn(const char* text, const char* accepted) {
  size_t length = 0;
  while (text[length] != 0 && strchr(accepted, text[length]))
    ++length;
  return length;
}

size_t strcspn(const char* text, const char* rejected) {
  size_t length = 0;
  while (!strchr(rejected, text[length]))
    ++length;
  return length;
}

char* strpbrk(const char* text, const char* wanted) {
  text += strcspn(text, wanted);
  return *text != 0 ? (char*)text : NULL;
}

char* strstr(const char* text, const char* pattern) {
  for (const size_t length = strlen(pattern); strncmp(text, pattern, length) != 0; ++text)
    if (*text == 0)
      return NULL;
  return (char*)text;
}

char* strsep(char** rest, const char* separators) {
  char* token = *rest;
  if (token) {
    char* end = strpbrk(token, separators);
    if (end)
      *end++ = 0;
    *rest = end;
  }
  return token;
}

char* strtok_r(char* text, const char* separators, char** rest) {
  if (!text && !(text = *rest))
    return NULL;
  text += strspn(text, separators);
  *rest = *text != 0 ? text : NULL;
  return strsep(rest, separators);
}

char* strtok(char* text, const char* separators) {
  static char* rest;
  return strtok_r(text, separators, &rest);
}

int bcmp(const void* left, const void* right, size_t size) {
  return memcmp(left, right, size);
}
void bcopy(const void* from, void* to, size_t size) {
  __builtin_memmove(to, from, size);
}
void bzero(void* memory, size_t size) {
  __builtin_memset(memory, 0, size);
}
int ffs(int bits) {
  return __builtin_ffs(bits);
}
char* index(const char* text, int character) {
  return strchr(text, character);
}
char* rindex(const char* text, int character) {
  return strrchr(text, character);
}
