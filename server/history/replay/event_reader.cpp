#include "history/replay/event_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <span>
#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/background_line_sink.h"
#include "base/fs/lines.h"
#include "base/limits.h"
#include "base/text/text.h"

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

EventReader::EventReader(const OpenLog& log, UndoneLines undone_lines, const std::string& decoder_state,
                         ReadDepth depth)
    : log_(log),
      undone_lines_(std::move(undone_lines)),
      decoder_(log.agent.decoder(log.path, decoder_state, depth)) {}

ReadEnd EventReader::read(LogPosition from, std::uint64_t until) {
  return read_sources(from, until, Threads::One);
}

ReadEnd EventReader::read_to_end(LogPosition from) {
  return read_sources(from, ByteRange().until, Threads::Two);
}

ReadEnd EventReader::read_sources(LogPosition from, std::uint64_t until, Threads threads) {
  from_ = from;
  next_ = {from.source, from.offset};
  for (; next_.source < std::ssize(log_.earlier); next_ = {next_.source + 1}) {
    if (!wants_more()) return {};
    const Path source = log_.earlier[static_cast<std::size_t>(next_.source)];
    read_source(log_.agent.open_source(source), compression_of(source), {next_.offset}, threads);
  }
  return read_source(log_.last, compression_of(log_.path), {next_.offset, until}, threads);
}

ReadEnd EventReader::read_source(const InputFile& file, Compression compression, ByteRange range,
                                 Threads threads) {
  if (compression == Compression::Zstd && threads == Threads::Two) {
    BackgroundLineSink background_sink(*this);
    const ReadEnd end = read_bounded_lines(file, compression, range, background_sink);
    background_sink.flush();
    return end;
  }
  const ReadEnd end = read_bounded_lines(file, compression, range, *this);
  const bool may_end_in_a_line = end.is_torn && !end.overran && compression == Compression::None &&
                                 log_.agent.traits().may_last_line_lack_end && wants_more();
  // The line stays unsettled, since it will be read again when its line end arrives.
  if (may_end_in_a_line && try_unterminated_line(file, end.settled))
    return {.settled = end.settled, .overran = true};
  return end;
}

/// Decodes the rest of the file as one line if it is a whole JSON object, and returns whether it was.
bool EventReader::try_unterminated_line(const InputFile& file, std::uint64_t offset) {
  const std::size_t size = file.status().size - offset;
  const std::size_t last_bytes = std::min<std::size_t>(size, kLinePadding);
  if (!trim(file.read_at(file.status().size - last_bytes, last_bytes)).ends_with('}')) return false;

  LargeBufferLock large_buffer_lock;
  if (size > limits::kLongLineBytes) large_buffer_lock.take();
  std::string padded(size + kLinePadding, ' ');
  const std::string_view text(padded.data(), file.read_at(offset, std::span(padded).first(size)));
  if (JsonLineReader().read(text, offset, [](fields::Object& /*row*/) {})) return false;
  line(text, offset);
  return true;
}

bool EventReader::is_undone(const LogPosition& position) const {
  const auto range = std::ranges::upper_bound(undone_lines_, position, {}, &LineRange::end);
  return range != undone_lines_.end() && range->first <= position;
}

void EventReader::line(std::string_view text, std::uint64_t offset) {
  if (offset != next_.offset) next_ = {next_.source, offset};
  const LogPosition position = next_;
  ++next_.lines_before;
  if (position < from_ || !wants_more()) return;

  current_line_ = text;
  events_.clear();
  decoder_->decode(text, position, events_);
  const bool is_line_undone = is_undone(position);
  for (Event& event : events_) {
    const auto* prompt = std::get_if<event::Prompt>(&event.what);
    event.position = prompt != nullptr ? prompt->earlier_position.value_or(position) : position;
    event.is_undone = is_line_undone;
    if (wants_more()) take(event);
  }
  if (wants_more()) end_line();
}

void EventReader::damage(Warning warning) {
  if (wants_more()) take({.what = event::Damaged{std::move(warning)}, .is_undone = is_undone(next_)});
}

}  // namespace wi
