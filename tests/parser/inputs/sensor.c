// The tests of debug information depend on the lines and columns of this file.
typedef const volatile unsigned short Sample;
enum Mode { Idle = -1, Busy };
struct Log {
  Sample samples[2][3];
  struct Log* next;
  int level : 5;
  union {
    float gain;
    enum Mode mode;
  };
};
struct Log history;
void send(int* values);

static inline __attribute__((always_inline)) int scale(int raw) {
  return raw / history.level;
}

int measure(int raw) {
  static long long calls;
  int values[4] = {scale(raw), (int)++calls};
  send(values);
  return values[1];
}
