#include "faults/output_trail.h"

#include <utility>

namespace brownout::faults {

struct OutputTrail::Chunk {
  std::vector<machine::OutputCall> calls;
  std::vector<Digest> digests; ///< Of each call and all that follows it.
  OutputTrail rest;
  uint64_t restSize = 0;

  /// A chain can be too long to free by recursion.
  ~Chunk() {
    std::shared_ptr<Chunk> next = std::move(rest.chunk_);
    while (next.use_count() == 1)
      next = std::exchange(next->rest.chunk_, nullptr);
  }
};

OutputTrail::OutputTrail(std::vector<machine::OutputCall> calls, OutputTrail rest) {
  if (calls.empty()) {
    *this = std::move(rest);
    return;
  }
  chunk_ = std::make_shared<Chunk>();
  chunk_->digests.resize(calls.size());
  Digest digest = rest.digest();
  for (size_t i = calls.size(); i-- > 0;) {
    digest.low += calls[i].channel + 1;
    chunk_->digests[i] = digest = digest.then(std::span(calls[i].text));
  }
  chunk_->calls = std::move(calls);
  chunk_->restSize = rest.size();
  chunk_->rest = std::move(rest);
}

uint64_t OutputTrail::size() const {
  return chunk_ ? chunk_->calls.size() - index_ + chunk_->restSize : 0;
}

const machine::OutputCall& OutputTrail::front() const {
  return chunk_->calls[index_];
}

OutputTrail OutputTrail::drop(uint64_t count) const {
  const OutputTrail* trail = this;
  while (trail->chunk_ && count >= trail->chunk_->calls.size() - trail->index_) {
    count -= trail->chunk_->calls.size() - trail->index_;
    trail = &trail->chunk_->rest;
  }
  OutputTrail result = *trail;
  result.index_ += result.chunk_ ? count : 0;
  return result;
}

Digest OutputTrail::digest() const {
  return chunk_ ? chunk_->digests[index_] : Digest{};
}

} // namespace brownout::faults
