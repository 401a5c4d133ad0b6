#pragma once

#include <__brownout_common.h>

#define __need_wchar_t
#define __need_wint_t
#include <stddef.h>

#define WEOF ((wint_t) - 1)
#ifndef WCHAR_MAX
#define WCHAR_MAX __WCHAR_MAX__
#endif
#ifndef WCHAR_MIN
#define WCHAR_MIN (L'\0' - 1 > 0 ? L'\0' : -WCHAR_MAX - 1)
#endif

size_t wcslen(const wchar_t*);
