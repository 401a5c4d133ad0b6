#include "faults/journal.h"

#include "faults/journal_records.h"
#include "support/error.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <utility>

namespace brownout::faults {
namespace {

constexpr std::string_view fileName = "journal";
constexpr std::string_view signature = "brownout campaign ";
constexpr std::string_view firstLine = "brownout campaign 1\n";

struct Frame {
  uint64_t size;
  uint64_t sizeCheck; ///< Tells a damaged size from a record that was cut short.
  Digest digest;
};

std::string framed(const std::string& record) {
  const Frame frame{record.size(), ~record.size(), Digest::of(record.data(), record.size())};
  return std::string(reinterpret_cast<const char*>(&frame), sizeof frame) + record;
}

/// Hands over each whole record, and returns where the last ends. Only the last can have been cut short.
uint64_t scan(const std::filesystem::path& path, const std::function<void(const CampaignHeader&)>& onHeader,
              const Journal::PartReader& onPart) {
  const auto file = llvm::MemoryBuffer::getFile(path.string(), false, false);
  if (!file)
    throw Error("{} is not a campaign folder: cannot read {}: {}", path.parent_path().string(), path.string(),
                file.getError().message());
  const std::string_view bytes = (*file)->getBuffer();
  if (firstLine.starts_with(bytes))
    return 0;
  if (!bytes.starts_with(firstLine))
    throw Error(
        "{} is {}", path.string(),
        bytes.starts_with(signature)
            ? "in a format that this Brownout does not know; use the one that wrote it, or a later one"
            : "not a campaign's journal");
  uint64_t end = 0;
  for (std::string_view rest = bytes.substr(firstLine.size()); rest.size() >= sizeof(Frame);) {
    Frame frame{};
    std::memcpy(&frame, rest.data(), sizeof frame);
    const bool hasSize = frame.size == ~frame.sizeCheck;
    const std::string_view record = rest.substr(sizeof frame, frame.size);
    if (!hasSize || Digest::of(record.data(), record.size()) != frame.digest) {
      // When the machine itself goes down, a file can end in zeros.
      if (hasSize ? frame.size >= rest.size() - sizeof frame
                  : rest.find_first_not_of('\0') == std::string_view::npos)
        break;
      throw Error("{} is damaged at byte {}; cut it to that length to keep the parts before", path.string(),
                  bytes.size() - rest.size());
    }
    if (end == 0) {
      onHeader(decodeHeader(record));
    } else {
      const auto [part, tally] = decodePart(record);
      onPart(part, tally);
    }
    rest.remove_prefix(sizeof frame + record.size());
    end = bytes.size() - rest.size();
  }
  return end;
}

} // namespace

Journal::Journal(const std::filesystem::path& folder, const CampaignHeader& header, const PartReader& onPart)
    : path_(folder / fileName) {
  std::error_code error;
  create_directories(folder, error);
  file_ = error ? -1 : open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file_ < 0)
    throw Error("--out {}: {}", folder.string(), error ? error.message() : std::strerror(errno));
  llvm::scope_exit closeOnError([&] { close(file_); });
  if (flock(file_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Error("--out {}: another sweep is using it; give each shard a folder of its own", folder.string());

  const auto requireSame = [&](const CampaignHeader& stored) {
    if (stored.fingerprint != header.fingerprint)
      throw Error("--out {}: it holds a campaign of another program, other options or another Brownout; use "
                  "another folder",
                  folder.string());
    if (stored.blank.shard != header.blank.shard)
      throw Error("--out {}: it holds shard {}/{}; give each shard a folder of its own", folder.string(),
                  stored.blank.shard.index, stored.blank.shard.count);
  };
  size_ = scan(path_, requireSame, onPart);
  if (ftruncate(file_, size_) != 0)
    throw Error("cannot write {}: {}", path_.string(), std::strerror(errno));
  if (size_ == 0)
    write(std::string(firstLine) + framed(encodeHeader(header)));
  closeOnError.release();
}

Journal::~Journal() {
  fdatasync(file_);
  close(file_);
}

void Journal::append(uint64_t part, const Tally& tally) {
  write(framed(encodePart(part, tally)));
}

void Journal::write(std::string_view bytes) {
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t count = pwrite(file_, bytes.data() + done, bytes.size() - done, size_ + done);
    if (count < 0 && errno != EINTR) {
      // Another thread's record must not land on the start of this one.
      const int cause = errno;
      if (ftruncate(file_, size_) != 0)
        close(std::exchange(file_, -1));
      throw Error(
          "cannot write {}: {}; what was finished before is kept, and the same command goes on from there",
          path_.string(), std::strerror(cause));
    }
    done += std::max<ssize_t>(count, 0);
  }
  size_ += bytes.size();
}

void Journal::read(const std::filesystem::path& folder,
                   const std::function<void(const CampaignHeader&)>& onHeader, const PartReader& onPart) {
  if (scan(folder / fileName, onHeader, onPart) == 0)
    throw Error("{}: its sweep was stopped before it began; run it again", folder.string());
}

} // namespace brownout::faults
