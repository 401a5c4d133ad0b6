#pragma once

#include <__brownout_common.h>
#include <__brownout_time.h>
#include <stdint.h>

typedef __PTRDIFF_TYPE__ ssize_t;
typedef long off_t;

#ifdef __BROWNOUT_EXTENSIONS
typedef unsigned char u_char;
typedef unsigned short u_short;
typedef unsigned u_int;
typedef unsigned long u_long;
#endif
