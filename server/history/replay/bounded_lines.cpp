#include "history/replay/bounded_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include "base/fs/line_splitter.h"
#include "base/limits.h"

namespace wi {
namespace {

/// The limit on one frame's bytes does not stop a frame of millions of tiny lines, or a chain of frames.
class ExpansionGuard final : public LineSink {
 public:
  ExpansionGuard(LineSink& sink, std::uint64_t file_size)
      : sink_(sink),
        default_bytes_(limits::kLongLineBytes + (kDefaultExpansion * file_size)),
        most_bytes_(limits::kSpareLogBytes + (limits::kFrameExpansion * file_size)),
        most_lines_in_frame_(limits::kSpareFrameLines + file_size) {}

  void line(std::string_view text, std::uint64_t offset) override {
    if (std::exchange(frame_, offset) != offset) lines_in_frame_ = 0;
    if (!take_bytes(text.size() + 1) || is_frame_abandoned()) return;
    ++lines_in_frame_;
    if (is_frame_abandoned()) return sink_.damage(too_many_lines());
    if (++lines_ > 2 * most_lines_in_frame_) return give_up();
    sink_.line(text, offset);
  }

  void damage(Warning warning) override {
    if (has_given_up_) return;
    const std::string code = warning.code;
    sink_.damage(std::move(warning));
    if (code == "line-too-long") take_bytes(limits::kLogLineBytes);
    if (code == "frame-too-large" && ++oversized_frames_ == kMostOversizedFrames) give_up();
    lines_in_frame_ = 0;
  }

  bool wants_more() const override { return !has_given_up_ && sink_.wants_more(); }
  bool has_given_up() const { return has_given_up_; }

 private:
  static constexpr std::uint64_t kDefaultExpansion = 100;
  static constexpr int kMostOversizedFrames = 3;

  bool is_frame_abandoned() const { return lines_in_frame_ > most_lines_in_frame_; }

  /// Returns whether to go on.
  bool take_bytes(std::uint64_t count) {
    if (has_given_up_) return false;
    bytes_ += count;
    if (bytes_ > default_bytes_) turn_.take();  // zstd keeps up to 128 MiB of what it has given
    if (bytes_ > most_bytes_) give_up();
    return !has_given_up_;
  }

  void give_up() {
    has_given_up_ = true;
    sink_.damage(
        {"log-too-large", fmt::format("Gave up on the log after byte {}: it expands to far more than "
                                      "a log of its size can hold.",
                                      frame_)});
  }

  Warning too_many_lines() const {
    return {
        "frame-too-large",
        fmt::format("Gave up on the compressed frame at byte {}: it has more lines than the log has bytes.",
                    frame_)};
  }

  LineSink& sink_;
  const std::uint64_t default_bytes_;
  const std::uint64_t most_bytes_;
  const std::uint64_t most_lines_in_frame_;
  std::uint64_t frame_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t lines_ = 0;
  std::uint64_t lines_in_frame_ = 0;
  int oversized_frames_ = 0;
  bool has_given_up_ = false;
  LargeBufferLock turn_;
};

ReadEnd read_compressed_log(const InputFile& file, ByteRange range, LineSink& sink) {
  ExpansionGuard guard(sink, file.status().size);
  const ReadEnd end = read_lines(file, Compression::Zstd, range, guard);
  // The bounds grow with the file, so none of this is settled.
  return guard.has_given_up() ? ReadEnd{.settled = range.from, .overran = true} : end;
}

ReadEnd read_plain_log(const InputFile& file, ByteRange range, LineSink& sink) {
  ReadEnd end = read_lines(file, Compression::None, range, sink);
  const std::uint64_t unfinished = std::min(range.until, file.status().size) - end.settled;
  if (end.is_torn && sink.wants_more() && unfinished > limits::kLogLineBytes) {
    sink.damage(line_too_long(end.settled));
    end.overran = true;
  }
  return end;
}

}  // namespace

ReadEnd read_bounded_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink) {
  try {
    return compression == Compression::Zstd ? read_compressed_log(file, range, sink)
                                            : read_plain_log(file, range, sink);
  } catch (const std::bad_alloc&) {
    // Callers take this for trouble with the one log, and go on with the others.
    throw std::system_error(std::make_error_code(std::errc::not_enough_memory), "a line of the log");
  }
}

}  // namespace wi
