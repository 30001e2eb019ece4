#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"
#include "base/fs/lines.h"

namespace wi {

/// Reads a log's lines, decodes them with the agent's decoder, and hands each event to `take`.
class EventReader : public LineSink {
 public:
  /// `decoder_state` comes from `Decoder::save`, or is empty for a new decoder.
  EventReader(const Agent& agent, const Path& log, const std::string& decoder_state, ReadDepth depth);

  ReadEnd read(const InputFile& file, LogPosition from = {}, std::uint64_t until = ByteRange().until);
  /// Reads from `offset` to the end, for a reader that wants every line. `take` may be called on another
  /// thread while this one decompresses.
  ReadEnd read_to_end(const InputFile& file, std::uint64_t offset);
  std::string decoder_state() const { return decoder_->save(); }

 protected:
  /// It is no longer called once `wants_more` is false.
  virtual void take(const Event& event) = 0;

 private:
  void line(std::string_view text, std::uint64_t offset) final;
  void damage(Warning warning) final;

  Compression compression_;
  std::unique_ptr<Decoder> decoder_;
  LogPosition from_;
  LogPosition next_;
  std::vector<Event> events_;
};

}  // namespace wi
