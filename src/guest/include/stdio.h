#pragma once

#include <__brownout_common.h>

typedef struct __brownout_file FILE;
typedef long fpos_t;

extern FILE* stdin;
extern FILE* stdout;
extern FILE* stderr;
#define stdin stdin
#define stdout stdout
#define stderr stderr

#define EOF (-1)
#define BUFSIZ 1024
#define FILENAME_MAX 1024
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

int printf(const char*, ...);
int fprintf(FILE*, const char*, ...);
int sprintf(char*, const char*, ...);
int snprintf(char*, size_t, const char*, ...);
int vprintf(const char*, __builtin_va_list);
int vfprintf(FILE*, const char*, __builtin_va_list);
int vsprintf(char*, const char*, __builtin_va_list);
int vsnprintf(char*, size_t, const char*, __builtin_va_list);
int puts(const char*);
int putchar(int);
int fputs(const char*, FILE*);
int fputc(int, FILE*);
int putc(int, FILE*);
size_t fwrite(const void*, size_t, size_t, FILE*);
int fflush(FILE*);
void perror(const char*);
void setbuf(FILE*, char*);
int setvbuf(FILE*, char*, int, size_t);

// The rest have no definition. They are here so that code that is never reached compiles, and so that a
// program can define them or take them as inputs.
FILE* fopen(const char*, const char*);
int fclose(FILE*);
size_t fread(void*, size_t, size_t, FILE*);
int fseek(FILE*, long, int);
long ftell(FILE*);
void rewind(FILE*);
int feof(FILE*);
int ferror(FILE*);
int getchar(void);
int getc(FILE*);
int fgetc(FILE*);
int ungetc(int, FILE*);
char* fgets(char*, int, FILE*);
int scanf(const char*, ...);
int fscanf(FILE*, const char*, ...);
int sscanf(const char*, const char*, ...);
