#include "agents/dsh/decoder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <type_traits>
#include <utility>

#include "agents/dsh/records.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/lines.h"

namespace wi::dsh {
namespace {

using fields::field;
using fields::Object;

static_assert(kLinePadding >= simdjson::SIMDJSON_PADDING);

struct State {
  RecordContext context;
  bool is_past_first_line = false;
  std::optional<std::int64_t> next_seq = 0;  ///< Unknown after a line that could not be read.
  std::int64_t seed_length = 0;              ///< Up to v1, where a fork's own events begin.
};

// It is saved as its bytes, which only the index on the same machine ever holds.
static_assert(std::is_trivially_copyable_v<State>);

bool is_packed_row(std::string_view type) {
  return type == "text-chunks" || type == "reasoning-chunks" || type == "tool-call-chunks";
}

class DshDecoder final : public Decoder {
 public:
  explicit DshDecoder(const State& state) : state_(state) {}

  void decode(std::string_view line, std::uint64_t offset, std::vector<Event>& events) override {
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) return;
    if (nests_deeper_than(line, limits::kJsonDepth)) {
      skip_line("nested-too-deeply", offset, fmt::format("it nests deeper than {}", limits::kJsonDepth),
                events);
    } else {
      const State before = state_;
      const std::size_t events_before = events.size();
      try {
        decode_json(line, offset, events);
      } catch (const simdjson::simdjson_error& error) {
        state_ = before;
        events.resize(events_before);
        skip_line("bad-line", offset, reason_for(error.error()), events);
      }
    }
    if (!std::exchange(state_.is_past_first_line, true)) refuse_unknown_version(events);
  }

  std::string save() const override { return {reinterpret_cast<const char*>(&state_), sizeof state_}; }

 private:
  void decode_json(std::string_view line, std::uint64_t offset, std::vector<Event>& events) {
    simdjson::ondemand::document document =
        parser_.iterate(line.data(), line.size(), line.size() + kLinePadding);
    Object row = document.get_object();
    decode_row(row, offset, events);
    // On-Demand reads no further than it is asked to, and two lines may have run together.
    row.raw_json().value();
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  }

  void decode_row(Object& row, std::uint64_t offset, std::vector<Event>& events) {
    const std::string_view type = fields::text(field(row, "type"));
    if (type == "session" && !state_.is_past_first_line) {
      read_header(row, events);
      return;
    }
    if (!state_.is_past_first_line) {
      events.push_back(
          {.what = event::Damaged{{"missing-header", "The log does not start with its header."}}});
    }

    if (is_packed_row(type)) {
      read_packed_row(row, type, offset, events);
    } else {
      const Record record{row, type, fields::count(field(row, "seq")), fields::count(field(row, "time"))};
      advance(record.seq, 1, offset, events);
      translate(record, state_.context, events);
      // After each copied event, since the log may end, or be damaged, before the last of them.
      if (record.seq < state_.seed_length) events.push_back({.what = event::InheritanceEnded{}});
    }
  }

  void read_header(Object& header, std::vector<Event>& events) {
    RecordContext& context = state_.context;
    const std::int64_t version = fields::count(field(header, "version"));
    context.format_version = std::max(context.format_version, version);

    event::SessionStarted started;
    try {
      started.id = fields::text(field(header, "id"));
      started.created_at = fields::optional_count(header, "createdAt");
      started.cwd = fields::optional_text(header, "cwd");
      started.parent_id = fields::optional_text(header, "parentSession");
      started.is_subagent = fields::optional_text(header, "origin") == "subagent";
      state_.seed_length = fields::optional_count(header, "seedLength").value_or(0);
      context.is_seeded = fields::is_true(header, "isSeeded");
    } catch (const simdjson::simdjson_error&) {
      // A later version may shape its header as it likes, and is still to be refused by its number.
      if (version <= kNewestFormatVersion) throw;
    }
    events.push_back({started.created_at, started});
  }

  /// One row stands for many streamed pieces of a reply, all of which its message repeats.
  void read_packed_row(Object& row, std::string_view type, std::uint64_t offset, std::vector<Event>& events) {
    const std::int64_t first_seq = fields::count(field(row, "seq0"));
    events.push_back({fields::count(field(row, "time0")), event::Activity{}});
    Object data = field(row, "data");
    fields::Array pieces = field(data, type == "tool-call-chunks" ? "args" : "texts");
    advance(first_seq, static_cast<std::int64_t>(pieces.count_elements().value()), offset, events);
    state_.context.price.reset();
  }

  void advance(std::int64_t seq, std::int64_t count, std::uint64_t offset, std::vector<Event>& events) {
    if (state_.next_seq && seq != *state_.next_seq) {
      const auto message =
          fmt::format("Events are {} at byte {}: seq {} comes where {} should.",
                      seq > *state_.next_seq ? "missing" : "repeated", offset, seq, *state_.next_seq);
      events.push_back({.what = event::Damaged{{"seq-gap", message}}});
    }
    state_.next_seq = seq + count;
  }

  void refuse_unknown_version(std::vector<Event>& events) const {
    if (state_.context.format_version <= kNewestFormatVersion) return;
    const auto message =
        fmt::format("The log is in DSH's format v{}, which is unsupported: this release reads v0 to v{}.",
                    state_.context.format_version, kNewestFormatVersion);
    events.push_back({.what = event::Refused{{"unsupported-version", message}}});
  }

  void skip_line(std::string code, std::uint64_t offset, std::string_view reason,
                 std::vector<Event>& events) {
    state_.next_seq.reset();
    const auto message = fmt::format("Skipped a line at byte {}: {}.", offset, reason);
    events.push_back({.what = event::Damaged{{std::move(code), message}}});
  }

  static std::string_view reason_for(simdjson::error_code error) {
    switch (error) {
      case simdjson::NO_SUCH_FIELD: return "a field is missing";
      case simdjson::NUMBER_OUT_OF_RANGE: return "a number is out of range";
      case simdjson::UTF8_ERROR: return "it is not UTF-8";
      case simdjson::MEMALLOC: return "there is not enough memory to parse it";
      default: return "it is not an event in JSON";
    }
  }

  State state_;
  simdjson::ondemand::parser parser_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(std::int64_t named_version, const std::string& saved) {
  State state{.context = {.format_version = named_version}};
  if (saved.size() == sizeof state) std::memcpy(&state, saved.data(), sizeof state);
  return std::make_unique<DshDecoder>(state);
}

}  // namespace wi::dsh
