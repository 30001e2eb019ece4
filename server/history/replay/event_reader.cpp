#include "history/replay/event_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <utility>

#include "base/fs/background_line_sink.h"
#include "base/fs/lines.h"
#include "base/limits.h"

namespace wi {
namespace {

/// Keeps the work on a compressed log in proportion to the file's size. The limit on one frame's bytes is not
/// enough, since it does not stop a frame of millions of tiny lines, or a long chain of frames.
class ExpansionGuard final : public LineSink {
 public:
  ExpansionGuard(LineSink& sink, std::uint64_t file_size)
      : sink_(sink),
        typical_bytes_(limits::kLongLineBytes + (kTypicalExpansion * file_size)),
        max_bytes_(limits::kSpareLogBytes + (limits::kFrameExpansion * file_size)),
        max_lines_in_frame_(limits::kSpareFrameLines + file_size) {}

  void line(std::string_view text, std::uint64_t offset) override {
    if (std::exchange(frame_offset_, offset) != offset) lines_in_frame_ = 0;
    if (!count_bytes(text.size() + 1) || is_frame_abandoned()) return;
    ++lines_in_frame_;
    if (is_frame_abandoned()) return sink_.damage(too_many_lines());
    if (++lines_ > 2 * max_lines_in_frame_) return give_up();
    sink_.line(text, offset);
  }

  void damage(Warning warning) override {
    if (has_given_up_) return;
    const std::string code = warning.code;
    sink_.damage(std::move(warning));
    if (code == "line-too-long") count_bytes(limits::kLogLineBytes);
    if (code == "frame-too-large" && ++oversized_frames_ == kMaxOversizedFrames) give_up();
    lines_in_frame_ = 0;
  }

  bool wants_more() const override { return !has_given_up_ && sink_.wants_more(); }
  bool has_given_up() const { return has_given_up_; }

 private:
  static constexpr std::uint64_t kTypicalExpansion = 100;
  static constexpr int kMaxOversizedFrames = 3;

  bool is_frame_abandoned() const { return lines_in_frame_ > max_lines_in_frame_; }

  /// Returns false if the log has expanded too far to read on.
  bool count_bytes(std::uint64_t count) {
    if (has_given_up_) return false;
    bytes_ += count;
    // A log that expands this far is costly, since zstd keeps up to 128 MiB of its output in memory.
    if (bytes_ > typical_bytes_) large_buffer_lock_.take();
    if (bytes_ > max_bytes_) give_up();
    return !has_given_up_;
  }

  void give_up() {
    has_given_up_ = true;
    sink_.damage(
        {"log-too-large", fmt::format("Gave up on the log after byte {}: it expands to far more than "
                                      "a log of its size can hold.",
                                      frame_offset_)});
  }

  Warning too_many_lines() const {
    return {
        "frame-too-large",
        fmt::format("Gave up on the compressed frame at byte {}: it has more lines than the log has bytes.",
                    frame_offset_)};
  }

  LineSink& sink_;
  const std::uint64_t typical_bytes_;
  const std::uint64_t max_bytes_;
  const std::uint64_t max_lines_in_frame_;
  std::uint64_t frame_offset_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t lines_ = 0;
  std::uint64_t lines_in_frame_ = 0;
  int oversized_frames_ = 0;
  bool has_given_up_ = false;
  LargeBufferLock large_buffer_lock_;
};

ReadEnd read_compressed_log(const InputFile& file, ByteRange range, LineSink& sink) {
  ExpansionGuard guard(sink, file.status().size);
  const ReadEnd end = read_lines(file, Compression::Zstd, range, guard);
  // The limits grow with the file, so an append may change what is read, and nothing counts as settled.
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

/// Reads a log's lines with work in proportion to the file's size, however far it expands. It warns of what
/// it skips for that reason, and of an unfinished last line that is already too long.
ReadEnd read_bounded_lines(const InputFile& file, Compression compression, ByteRange range, LineSink& sink) {
  try {
    return compression == Compression::Zstd ? read_compressed_log(file, range, sink)
                                            : read_plain_log(file, range, sink);
  } catch (const std::bad_alloc&) {
    // Callers take a system_error for trouble with this one log, and go on with the others.
    throw std::system_error(std::make_error_code(std::errc::not_enough_memory), "a line of the log");
  }
}

}  // namespace

EventReader::EventReader(const Agent& agent, const Path& log, const std::string& decoder_state,
                         ReadDepth depth)
    : compression_(compression_of(log)), decoder_(agent.decoder(log, decoder_state, depth)) {}

ReadEnd EventReader::read(const InputFile& file, LogPosition from, std::uint64_t until) {
  from_ = from;
  next_ = {from.offset};
  return read_bounded_lines(file, compression_, {from.offset, until}, *this);
}

ReadEnd EventReader::read_to_end(const InputFile& file, std::uint64_t offset) {
  if (compression_ == Compression::None) return read(file, {offset});
  from_ = next_ = {offset};
  BackgroundLineSink background_sink(*this);
  const ReadEnd end = read_bounded_lines(file, compression_, {offset}, background_sink);
  background_sink.flush();
  return end;
}

void EventReader::line(std::string_view text, std::uint64_t offset) {
  if (offset != next_.offset) next_ = {offset};
  const LogPosition position = next_;
  ++next_.lines_before;
  const bool is_before_start = offset == from_.offset && position.lines_before < from_.lines_before;
  if (is_before_start || !wants_more()) return;

  events_.clear();
  decoder_->decode(text, offset, events_);
  for (Event& event : events_) {
    event.position = position;
    if (wants_more()) take(event);
  }
}

void EventReader::damage(Warning warning) {
  if (wants_more()) take({.what = event::Damaged{std::move(warning)}});
}

}  // namespace wi
