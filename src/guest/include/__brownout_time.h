// What <time.h> and <sys/types.h> share.
#pragma once

typedef long clock_t;
typedef __INT64_TYPE__ time_t;
