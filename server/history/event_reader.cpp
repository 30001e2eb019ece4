#include "history/event_reader.h"

#include <utility>

#include "base/line_relay.h"
#include "history/bounded_lines.h"

namespace wi {

EventReader::EventReader(const Agent& agent, const Path& log, const std::string& decoder_state, Depth depth)
    : compression_(compression_of(log)), decoder_(agent.decoder(log, decoder_state, depth)) {}

ReadEnd EventReader::read(const InputFile& file, LogPosition from, std::uint64_t until) {
  from_ = from;
  next_ = {from.offset};
  return read_bounded_lines(file, compression_, {from.offset, until}, *this);
}

ReadEnd EventReader::read_through(const InputFile& file, std::uint64_t offset) {
  if (compression_ == Compression::None) return read(file, {offset});
  from_ = next_ = {offset};
  LineRelay relay(*this);
  const ReadEnd end = read_bounded_lines(file, compression_, {offset}, relay);
  relay.flush();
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
