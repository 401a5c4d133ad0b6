// Encrypts sensor records with AES-128 (FIPS 197) in CBC mode.
#include "workload.h"
#include <string.h>

enum { BLOCK = 16, CIPHER_ROUNDS = 10, RECORDS = 4 };

NVM uint8_t sbox[256];
NVM uint8_t roundKeys[(CIPHER_ROUNDS + 1) * BLOCK];
NVM uint8_t ciphertext[RECORDS][BLOCK];

// Multiplies by x in GF(2^8).
static uint8_t twice(uint8_t value) {
  return (uint8_t)(value << 1 ^ (value >> 7) * 0x1b);
}

static uint8_t rotate(uint8_t value, int bits) {
  return (uint8_t)(value << bits | value >> (8 - bits));
}

// 3 generates the field, so the inverse of 3^i is 3^(255 - i).
static void buildSbox(void) {
  uint8_t powers[256];
  powers[0] = 1;
  for (int i = 1; i < 256; i++)
    powers[i] = powers[i - 1] ^ twice(powers[i - 1]);
  sbox[0] = 0x63;
  for (int i = 0; i < 255; i++) {
    if (i % 32 == 0)
      checkpoint();
    uint8_t inverse = powers[255 - i];
    sbox[powers[i]] =
        inverse ^ rotate(inverse, 1) ^ rotate(inverse, 2) ^ rotate(inverse, 3) ^ rotate(inverse, 4) ^ 0x63;
  }
}

static void expandKey(const uint8_t* key) {
  memcpy(roundKeys, key, BLOCK);
  uint8_t constant = 1;
  for (int round = 1; round <= CIPHER_ROUNDS; round++) {
    uint8_t* next = roundKeys + round * BLOCK;
    const uint8_t* previous = next - BLOCK;
    next[0] = previous[0] ^ sbox[previous[13]] ^ constant;
    next[1] = previous[1] ^ sbox[previous[14]];
    next[2] = previous[2] ^ sbox[previous[15]];
    next[3] = previous[3] ^ sbox[previous[12]];
    for (int i = 4; i < BLOCK; i++)
      next[i] = previous[i] ^ next[i - 4];
    constant = twice(constant);
  }
}

static void mixColumn(uint8_t* column) {
  uint8_t first = column[0], all = column[0] ^ column[1] ^ column[2] ^ column[3];
  column[0] ^= all ^ twice(column[0] ^ column[1]);
  column[1] ^= all ^ twice(column[1] ^ column[2]);
  column[2] ^= all ^ twice(column[2] ^ column[3]);
  column[3] ^= all ^ twice(column[3] ^ first);
}

static void encryptBlock(uint8_t* state) {
  for (int i = 0; i < BLOCK; i++)
    state[i] ^= roundKeys[i];
  for (int round = 1; round <= CIPHER_ROUNDS; round++) {
    if (round % 5 == 1)
      checkpoint();
    uint8_t shifted[BLOCK];
    for (unsigned i = 0; i < BLOCK; i++)
      shifted[i] = sbox[state[5 * i % BLOCK]];
    if (round < CIPHER_ROUNDS)
      for (int i = 0; i < BLOCK; i += 4)
        mixColumn(shifted + i);
    for (int i = 0; i < BLOCK; i++)
      state[i] = shifted[i] ^ roundKeys[round * BLOCK + i];
  }
}

int main(void) {
  // The example of FIPS 197, appendix C.1.
  static const uint8_t expected[BLOCK] = {0x69, 0xc4, 0xe0, 0xd8, 0x6a, 0x7b, 0x04, 0x30,
                                          0xd8, 0xcd, 0xb7, 0x80, 0x70, 0xb4, 0xc5, 0x5a};
  uint8_t key[BLOCK], chain[BLOCK];
  for (int i = 0; i < BLOCK; i++) {
    key[i] = (uint8_t)i;
    chain[i] = (uint8_t)(i * 0x11);
  }
  buildSbox();
  checkpoint();
  expandKey(key);
  encryptBlock(chain);
  if (memcmp(chain, expected, BLOCK) != 0)
    return failedSelfTest("aes");

  uint32_t random = 2, checksum = 0;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int record = 0; record < RECORDS; record++) {
      for (int i = 0; i < BLOCK; i++)
        chain[i] ^= (uint8_t)nextRandom(&random);
      encryptBlock(chain);
      memcpy(ciphertext[record], chain, BLOCK);
      for (int i = 0; i < BLOCK; i++)
        checksum = mix(checksum, ciphertext[record][i]);
    }
  }
  return report("aes", checksum);
}
