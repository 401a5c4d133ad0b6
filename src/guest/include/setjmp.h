#pragma once

#include <__brownout_common.h>

typedef void* jmp_buf[8];

__attribute__((__returns_twice__)) int setjmp(jmp_buf);
__attribute__((__returns_twice__)) int _setjmp(jmp_buf);
__BROWNOUT_NORETURN void longjmp(jmp_buf, int);
__BROWNOUT_NORETURN void _longjmp(jmp_buf, int);
