// What the other headers share.
#pragma once

#define __need_size_t
#define __need_NULL
#include <stddef.h>

// Under -std=c99 and its kin, names from POSIX and GNU are the program's own unless it asks for them.
#if !defined(__STRICT_ANSI__) || defined(_GNU_SOURCE) || defined(_DEFAULT_SOURCE) ||                         \
    defined(_POSIX_C_SOURCE) || defined(_XOPEN_SOURCE)
#define __BROWNOUT_EXTENSIONS 1
#endif

#define __BROWNOUT_NORETURN __attribute__((__noreturn__))
