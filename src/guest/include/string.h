#pragma once

#include <__brownout_common.h>

void* memcpy(void*, const void*, size_t);
void* memmove(void*, const void*, size_t);
void* memset(void*, int, size_t);
void* memchr(const void*, int, size_t);
int memcmp(const void*, const void*, size_t);

size_t strlen(const char*);
char* strcpy(char*, const char*);
char* strncpy(char*, const char*, size_t);
char* strcat(char*, const char*);
char* strncat(char*, const char*, size_t);
int strcmp(const char*, const char*);
int strncmp(const char*, const char*, size_t);
int strcoll(const char*, const char*);
size_t strxfrm(char*, const char*, size_t);
char* strchr(const char*, int);
char* strrchr(const char*, int);
size_t strspn(const char*, const char*);
size_t strcspn(const char*, const char*);
char* strpbrk(const char*, const char*);
char* strstr(const char*, const char*);
char* strtok(char*, const char*);
char* strerror(int);

#if defined(__BROWNOUT_EXTENSIONS) || __STDC_VERSION__ >= 202311L
void* memccpy(void*, const void*, int, size_t);
char* strdup(const char*);
char* strndup(const char*, size_t);
#endif

#ifdef __BROWNOUT_EXTENSIONS
size_t strnlen(const char*, size_t);
char* stpcpy(char*, const char*);
char* stpncpy(char*, const char*, size_t);
size_t strlcpy(char*, const char*, size_t);
size_t strlcat(char*, const char*, size_t);
char* strtok_r(char*, const char*, char**);
char* strsep(char**, const char*);
int strcasecmp(const char*, const char*);
int strncasecmp(const char*, const char*, size_t);
void bzero(void*, size_t);
#endif

#ifdef _GNU_SOURCE
void* mempcpy(void*, const void*, size_t);
void* memrchr(const void*, int, size_t);
void* memmem(const void*, size_t, const void*, size_t);
#endif
