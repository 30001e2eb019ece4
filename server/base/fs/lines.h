#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "base/error.h"
#include "base/fs/file.h"

namespace wi {

enum class Compression : std::uint8_t { None, Zstd };

/// By the name.
Compression compression_of(const Path& file);

/// This many bytes after each line may be read, which lets simdjson parse the line where it lies.
constexpr std::size_t kLinePadding = 64;

class LineSink {
 public:
  virtual ~LineSink() = default;

  /// `text` has no line end. `offset` is where in the file the line starts or, if compressed, its frame.
  virtual void line(std::string_view text, std::uint64_t offset) = 0;
  /// Something could not be read. Reading goes on after it.
  virtual void damage(Warning warning) = 0;
  /// Asked now and then, so a few more lines may still arrive.
  virtual bool wants_more() const { return true; }
};

/// `from` and `until` must each be 0, the default, a line's offset or an earlier read's `settled`.
struct ByteRange {
  std::uint64_t from = 0;
  std::uint64_t until = std::numeric_limits<std::uint64_t>::max();
};

struct ReadEnd {
  /// What the file says up to here stays the same whatever is appended, so reading can resume here.
  std::uint64_t settled = 0;
  /// The sink was told of things past `settled`, and will be told again by a read that resumes there.
  bool overran = false;
  /// The file ends inside a line or a frame.
  bool is_torn = false;
};

/// Streams the whole lines of a file that may be growing, cut short or damaged, in memory bounded by the
/// longest line. Zstd means a chain of independent frames.
ReadEnd read_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink);

/// The size of the file without the line or frame that it ends in the middle of.
std::uint64_t size_of_whole_records(const InputFile& file, Compression compression);

/// `read_lines` for a chain of zstd frames. A damaged frame gives the lines that decode from it and a
/// warning, and reading goes on at the next frame.
ReadEnd read_zstd_lines(const InputFile& file, ByteRange range, LineSink& sink);

}  // namespace wi
