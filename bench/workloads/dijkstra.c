// Rebuilds the routing table of a mesh network with Dijkstra's algorithm as link costs change.
#include "workload.h"
#include <stdbool.h>

enum { NODES = 28, CHANGES = 8, NO_LINK = 0, FAR = 0x7fff };

NVM uint8_t linkCosts[NODES][NODES];
NVM uint16_t routeCosts[NODES];
NVM uint8_t parents[NODES];

// A quarter of all links exist, and a ring keeps the mesh connected.
static void measureLink(unsigned from, unsigned to, uint32_t* random) {
  uint32_t noise = nextRandom(random);
  bool linked = (noise & 3) == 0 || to == (from + 1) % NODES;
  linkCosts[from][to] = linked ? (uint8_t)(1 + (noise >> 8 & 63)) : NO_LINK;
}

static void findRoutes(unsigned source) {
  uint16_t costs[NODES];
  bool settled[NODES];
  for (unsigned node = 0; node < NODES; node++) {
    costs[node] = FAR;
    settled[node] = false;
  }
  costs[source] = 0;
  parents[source] = (uint8_t)source;

  for (int remaining = NODES; remaining > 0; remaining--) {
    unsigned nearest = 0, cost = FAR;
    for (unsigned node = 0; node < NODES; node++) {
      if (!settled[node] && costs[node] < cost) {
        cost = costs[node];
        nearest = node;
      }
    }
    settled[nearest] = true;
    routeCosts[nearest] = (uint16_t)cost;
    for (unsigned node = 0; node < NODES; node++) {
      unsigned link = linkCosts[nearest][node];
      if (link != NO_LINK && cost + link < costs[node]) {
        costs[node] = (uint16_t)(cost + link);
        parents[node] = (uint8_t)nearest;
      }
    }
    checkpoint();
  }
}

int main(void) {
  uint32_t random = 8, checksum = 0;
  for (unsigned from = 0; from < NODES; from++) {
    for (unsigned to = 0; to < NODES; to++)
      measureLink(from, to, &random);
    checkpoint();
  }

  for (uint32_t round = 0; round < SIZE; round++) {
    for (int change = 0; change < CHANGES; change++) {
      uint32_t link = nextRandom(&random) % (NODES * NODES);
      measureLink((unsigned)(link / NODES), (unsigned)(link % NODES), &random);
    }
    unsigned source = (unsigned)(round % NODES);
    findRoutes(source);
    for (unsigned node = 0; node < NODES; node++) {
      unsigned parent = parents[node];
      if (node != source && routeCosts[node] != routeCosts[parent] + linkCosts[parent][node])
        return failedSelfTest("dijkstra");
      checksum = mix(checksum, (uint32_t)parent << 16 | routeCosts[node]);
    }
    checkpoint();
  }
  return report("dijkstra", checksum);
}
