// Initialised globals: pointers, constant expressions, strings and zero filling.
#include "check.h"
#include <stddef.h>
#include <stdint.h>

typedef struct Node {
  const struct Node* next;
  const char* name;
  int16_t value;
} Node;

extern const Node second;
const Node first = {&second, "first", -1};
const Node second = {&first, &"the second"[4], 2};
Node loop = {&loop, NULL, 3};

int32_t grid[3][4] = {{1, 2}, [2] = {[1] = 7, 8}};
int32_t* volatile middle = &grid[2][1];
int32_t* volatile end = grid[2] + 4;
int32_t* volatile* volatile indirect = &middle;
const int16_t* volatile field = &second.value;
volatile uintptr_t address = (uintptr_t)&grid[1] + 2;
const int* volatile literal = (const int[]){5, 6, 7};
char* volatile fixed = (char*)0x1234;

volatile int16_t mostlyZero[300] = {1, 2, 3};
volatile double reals[] = {0.1, -0.0, 1e300, 0x1p-1074};
volatile char escapes[12] = "a\"\\\n\0\xff;%";
const volatile uint_least16_t utf16[] = u"\u00e9\u20ac";
volatile int64_t tentative;
_Alignas(64) char aligned[3];
int renamed __asm__("a name with spaces") = 11;

int main(void) {
  const Node* node = OPAQUE(const Node*, &first);
  CHECK(node->next->next == node && node->next->name[0] == 's' && node->value == -1);
  CHECK(OPAQUE(Node*, &loop)->next->next->value == 3 && loop.name == NULL);
  CHECK(**indirect == 7 && middle[1] == 8 && end[-1] == 0 && end - middle == 3 && middle < end);
  CHECK(*field == 2 && literal[2] == 7 && (uintptr_t)fixed == 0x1234);
  CHECK(address - (uintptr_t)grid == 18);
  *(int32_t*)(address + 2) = 9;
  CHECK(grid[1][OPAQUE(int, 1)] == 9);

  CHECK(mostlyZero[2] == 3 && mostlyZero[3] == 0 && mostlyZero[299] == 0 && tentative == 0);
  CHECK(reals[0] == 0.1 && 1 / reals[1] < 0 && reals[2] == 1e300 && reals[3] > 0 && reals[3] / 2 == 0);
  CHECK(escapes[1] == '"' && escapes[2] == '\\' && escapes[3] == '\n' && escapes[4] == 0);
  CHECK((uint8_t)escapes[5] == 255 && escapes[6] == ';' && escapes[11] == 0);
  CHECK(utf16[0] == 0xe9 && utf16[1] == 0x20ac && utf16[2] == 0);
  CHECK(OPAQUE(uintptr_t, (uintptr_t)aligned) % 64 == 0);
  CHECK(*OPAQUE(int*, &renamed) == 11);
  return 0;
}
