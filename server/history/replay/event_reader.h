#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/open_log.h"
#include "base/fs/lines.h"

namespace wi {

/// Reads a log's lines, decodes them with the agent's decoder, and hands each event to `take`. The `ReadEnd`
/// of a read is about the log's last source.
class EventReader : public LineSink {
 public:
  /// `decoder_state` comes from `Decoder::save`, or is empty for a new decoder. `log` must outlive the
  /// reader.
  EventReader(const OpenLog& log, UndoneLines undone_lines, const std::string& decoder_state,
              ReadDepth depth);

  /// `until` is an offset in the last source.
  ReadEnd read(LogPosition from = {}, std::uint64_t until = ByteRange().until);
  /// Reads to the end, for a reader that wants every line. `take` may be called on another thread while this
  /// one decompresses.
  ReadEnd read_to_end(LogPosition from);
  const Decoder& decoder() const { return *decoder_; }

 protected:
  /// It is no longer called once `wants_more` is false.
  virtual void take(const Event& event) = 0;
  /// It is called after each line's events.
  virtual void end_line() {}
  /// Returns the text of the line whose events are being taken.
  std::string_view current_line() const { return current_line_; }

 private:
  enum class Threads : std::uint8_t { One, Two };

  ReadEnd read_sources(LogPosition from, std::uint64_t until, Threads threads);
  ReadEnd read_source(const InputFile& file, Compression compression, ByteRange range, Threads threads);
  bool try_unterminated_line(const InputFile& file, std::uint64_t offset);
  bool is_undone(const LogPosition& position) const;
  void line(std::string_view text, std::uint64_t offset) final;
  void damage(Warning warning) final;

  const OpenLog& log_;
  UndoneLines undone_lines_;
  std::unique_ptr<Decoder> decoder_;
  LogPosition from_;
  LogPosition next_;
  std::string_view current_line_;
  std::vector<Event> events_;
};

}  // namespace wi
