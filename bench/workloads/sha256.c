// Keeps a tamper-evident log: each entry is the SHA-256 (FIPS 180-4) of the one before and new readings.
#include "workload.h"
#include <string.h>

enum { BLOCK = 64, WORDS = 8, ENTRIES = 3, MESSAGE_BYTES = 100 };

static const uint32_t initialState[WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                             0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t roundConstants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

NVM uint8_t message[MESSAGE_BYTES];
NVM uint32_t digests[ENTRIES][WORDS];

static uint32_t rotate(uint32_t value, int bits) {
  return value >> bits | value << (32 - bits);
}

static void compress(uint32_t* state, const uint8_t* block) {
  uint32_t w[64];
  checkpoint();
  for (int i = 0; i < 16; i++, block += 4)
    w[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
  for (int i = 16; i < 64; i++) {
    uint32_t s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3;
    uint32_t s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10;
    w[i] = w[i - 16] + s0 + w[i - 7] + s1;
  }

  checkpoint();
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
  uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
  for (int i = 0; i < 64; i++) {
    uint32_t t1 =
        h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + roundConstants[i] + w[i];
    uint32_t t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    h = g;
    g = f;
    f = e;
    e = d + t1;
    d = c;
    c = b;
    b = a;
    a = t1 + t2;
  }
  const uint32_t working[WORDS] = {a, b, c, d, e, f, g, h};
  for (int i = 0; i < WORDS; i++)
    state[i] += working[i];
}

static void sha256(uint32_t* digest, const uint8_t* data, unsigned length) {
  uint32_t bits = (uint32_t)length * 8;
  memcpy(digest, initialState, sizeof initialState);
  for (; length >= BLOCK; length -= BLOCK, data += BLOCK)
    compress(digest, data);

  uint8_t tail[2 * BLOCK] = {0};
  unsigned padded = length < BLOCK - 8 ? BLOCK : 2 * BLOCK;
  memcpy(tail, data, length);
  tail[length] = 0x80;
  for (unsigned i = 0; i < 4; i++)
    tail[padded - 1 - i] = (uint8_t)(bits >> 8 * i);
  for (unsigned at = 0; at < padded; at += BLOCK)
    compress(digest, tail + at);
}

int main(void) {
  static const uint32_t digestOfAbc[WORDS] = {0xba7816bf, 0x8f01cfea, 0x414140de, 0x5dae2223,
                                              0xb00361a3, 0x96177a9c, 0xb410ff61, 0xf20015ad};
  uint32_t digest[WORDS];
  sha256(digest, (const uint8_t*)"abc", 3);
  if (memcmp(digest, digestOfAbc, sizeof digest) != 0)
    return failedSelfTest("sha256");

  uint32_t random = 4;
  for (uint32_t round = 0; round < SIZE; round++) {
    for (int entry = 0; entry < ENTRIES; entry++) {
      checkpoint();
      for (int i = 0; i < 4 * WORDS; i++)
        message[i] = (uint8_t)(digest[i / 4] >> (24 - i % 4 * 8));
      for (int i = 4 * WORDS; i < MESSAGE_BYTES; i++)
        message[i] = (uint8_t)nextRandom(&random);
      sha256(digest, message, MESSAGE_BYTES);
      memcpy(digests[entry], digest, sizeof digest);
    }
  }
  return report("sha256", digests[ENTRIES - 1][0]);
}
