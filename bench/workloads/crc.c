// Protects radio packets with a table-driven CRC-32, and their headers with a bitwise CRC-16/CCITT.
#include "workload.h"

enum { PACKETS = 8, PACKET_BYTES = 48, HEADER_BYTES = 8 };

NVM uint32_t table[256];
NVM uint8_t packet[PACKET_BYTES];
NVM uint32_t packetCrcs[PACKETS];
NVM uint16_t headerCrcs[PACKETS];

static void buildTable(void) {
  for (unsigned byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 8; bit++)
      crc = crc & 1 ? crc >> 1 ^ UINT32_C(0xedb88320) : crc >> 1;
    table[byte] = crc;
    if (byte % 16 == 15)
      checkpoint();
  }
}

static uint32_t crc32(const uint8_t* data, unsigned length) {
  uint32_t crc = UINT32_MAX;
  for (unsigned i = 0; i < length; i++)
    crc = table[(crc ^ data[i]) & 0xff] ^ crc >> 8;
  return ~crc;
}

static uint16_t crc16(const uint8_t* data, unsigned length) {
  uint16_t crc = 0xffff;
  for (unsigned i = 0; i < length; i++) {
    crc ^= (unsigned)data[i] << 8;
    for (int bit = 0; bit < 8; bit++)
      crc = crc & 0x8000 ? crc << 1 ^ 0x1021 : crc << 1;
  }
  return crc;
}

int main(void) {
  static const uint8_t digits[] = "123456789";
  buildTable();
  if (crc32(digits, 9) != 0xcbf43926 || crc16(digits, 9) != 0x29b1)
    return failedSelfTest("crc");

  uint32_t random = 1, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int p = 0; p < PACKETS; p++) {
      checkpoint();
      for (int i = 0; i < PACKET_BYTES; i++)
        packet[i] = (uint8_t)nextRandom(&random);
      headerCrcs[p] = crc16(packet, HEADER_BYTES);
      packetCrcs[p] = crc32(packet, PACKET_BYTES);
    }
    for (int p = 0; p < PACKETS; p++)
      checksum = mix(checksum, packetCrcs[p] ^ headerCrcs[p]);
  }
  return report("crc", checksum);
}
