#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <string_view>

#include "base/error.h"
#include "base/fs/file.h"

/// Logs are read line by line through `read_lines`, whether they are plain or compressed with zstd.
namespace wi {

enum class Compression : std::uint8_t { None, Zstd };

/// Tells the compression from the file name's extension.
Compression compression_of(const Path& file);

/// This many bytes after each line are safe to read, which lets simdjson parse the line without copying it.
constexpr std::size_t kLinePadding = 64;

class LineSink {
 public:
  virtual ~LineSink() = default;

  /// `text` has no line end. `offset` is where the line starts in the file or, if the file is compressed,
  /// where its frame starts.
  virtual void line(std::string_view text, std::uint64_t offset) = 0;
  /// Reports that part of the file could not be read. Reading goes on after that part.
  virtual void damage(Warning warning) = 0;
  /// Returning false stops the read. It is not asked after every line, so a few more may still arrive.
  virtual bool wants_more() const { return true; }
};

/// `from` and `until` must each be 0, the default, a line's offset or an earlier read's `settled`.
struct ByteRange {
  std::uint64_t from = 0;
  std::uint64_t until = std::numeric_limits<std::uint64_t>::max();
};

struct ReadEnd {
  /// No append can change the lines before this offset, so a later read can resume here.
  std::uint64_t settled = 0;
  /// True if the sink received lines or warnings from beyond `settled`. A read that resumes there repeats
  /// them.
  bool overran = false;
  /// True if the file ends inside a line or a frame.
  bool is_torn = false;
};

/// Streams the whole lines of a file that may be growing, cut short or damaged. Memory use is bounded by the
/// longest line.
///
/// A zstd file is a chain of independent frames. A damaged frame gives a warning and whatever lines decode
/// from it, and reading goes on at the next frame.
ReadEnd read_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink);

/// Returns the size of the file without any unfinished last line or frame.
std::uint64_t size_of_whole_records(const InputFile& file, Compression compression);

/// Returns the warning for a line at `offset` that is longer than `limits::kLogLineBytes`.
Warning line_too_long(std::uint64_t offset);

/// A thread takes this lock before it holds a large buffer for a read, so that many oversized logs need no
/// more memory than one does.
class LargeBufferLock {
 public:
  LargeBufferLock();

  void take() {
    if (!is_held()) lock_.lock();
  }
  void release() { lock_.unlock(); }
  bool is_held() const { return lock_.owns_lock(); }

 private:
  std::unique_lock<std::recursive_mutex> lock_;
};

}  // namespace wi
