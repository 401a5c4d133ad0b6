// Bit-fields and packed structs: odd widths, sign extension and unaligned accesses.
#include "check.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  unsigned mode : 3;
  signed offset : 5;
  bool ready : 1;
  unsigned : 0;
  int32_t level : 19;
  uint64_t time : 41;
} Status;

typedef struct __attribute__((packed)) {
  uint8_t kind;
  uint32_t address;
  int16_t value;
  double reading;
  uint32_t low : 7;
  int32_t high : 17;
} Packet;
_Static_assert(sizeof(Packet) == 18, "a packed struct has no padding");

static Status initialStatus = {5, -16, true, -200000, 0x1ffffffffff};
static Packet packets[2] = {[1] = {1, 0x05040302, -2, 1.5, 0x55, -3}};

static int bitfields(void) {
  Status* status = OPAQUE(Status*, &initialStatus);
  CHECK(status->mode == 5 && status->offset == -16 && status->ready && status->level == -200000);
  CHECK(status->time == 0x1ffffffffff);
  status->mode += OPAQUE(unsigned, 4);
  status->offset += OPAQUE(int, 31);
  status->level /= OPAQUE(int, -7);
  status->time += OPAQUE(unsigned, 3);
  volatile Status copy = *status;
  CHECK(copy.mode == 1 && copy.offset == 15 && copy.ready && copy.level == 28571 && copy.time == 2);
  CHECK((copy.mode = OPAQUE(unsigned, 14)) == 6 && copy.offset == 15);
  return 0;
}

__attribute__((noinline)) static Packet advance(Packet packet) {
  packet.address += 0x10101010;
  packet.reading *= packet.value;
  packet.high *= 20000;
  return packet;
}

static int packed(void) {
  Packet* packet = &packets[OPAQUE(int, 1)];
  const volatile uint8_t* bytes = (const uint8_t*)packets + 18;
  CHECK(bytes[0] == 1 && bytes[1] == 2 && bytes[4] == 5 && bytes[5] == 0xfe && bytes[14] == 0x3f);
  CHECK(bytes[15] == 0xd5 && bytes[16] == 0xfe && bytes[17] == 0xff);
  packet[-1] = advance(*packet);
  CHECK(packets[0].address == 0x15141312 && packets[0].reading == -3);
  CHECK(packets[0].low == 0x55 && packets[0].high == -60000 && bytes[0] == 1);
  return 0;
}

int main(void) {
  RUN(bitfields());
  return packed();
}
