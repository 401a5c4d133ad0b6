#pragma once

#include <__brownout_common.h>

#define alloca(size) __builtin_alloca(size)
