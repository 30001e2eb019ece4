#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agents/common/json_lines.h"
#include "agents/common/saved_fields.h"
#include "agents/dsh/agent.h"
#include "agents/dsh/records.h"

namespace wi::dsh {
namespace {

using fields::field;
using fields::Object;

constexpr std::int64_t kNewestFormatVersion = 4;

struct State {
  RecordContext context;
  bool is_past_first_line = false;
  std::optional<std::int64_t> next_seq = 0;  ///< It is unset after a line that could not be read.
  std::int64_t seed_length = 0;              ///< Up to format v1, a fork's own records begin at this seq.

  void fields(auto visit) {
    context.fields(visit);
    visit(is_past_first_line);
    visit(next_seq);
    visit(seed_length);
  }
};

bool is_packed_row(std::string_view type) {
  return type == "text-chunks" || type == "reasoning-chunks" || type == "tool-call-chunks";
}

class DshDecoder final : public Decoder {
 public:
  explicit DshDecoder(State state) : state_(std::move(state)) {}

  void decode(std::string_view line, const LogPosition& position, std::vector<Event>& events) override {
    if (is_blank(line)) return;
    const State before = state_;
    const std::size_t events_before = events.size();
    if (auto damage = lines_.read(line, position.offset,
                                  [&](Object& row) { decode_row(row, position.offset, events); })) {
      state_ = before;
      state_.next_seq.reset();
      events.resize(events_before);
      events.push_back({.what = event::Damaged{std::move(*damage)}});
    }
    if (!std::exchange(state_.is_past_first_line, true)) refuse_unknown_version(events);
  }

  std::string save() const override { return save_fields(state_); }

 private:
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
      const LogRecord record{row, type, fields::count(field(row, "seq")), fields::count(field(row, "time"))};
      check_sequence(record.seq, 1, offset, events);
      translate(record, state_.context, events);
      // This follows every copied record, since the log may end, or be damaged, before the last of them.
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
    context.prompts.note_header(started);
    events.push_back({started.created_at, started});
  }

  /// A packed row stands for many streamed pieces of a reply. The reply's message repeats them all.
  void read_packed_row(Object& row, std::string_view type, std::uint64_t offset, std::vector<Event>& events) {
    const std::int64_t first_seq = fields::count(field(row, "seq0"));
    events.push_back({fields::count(field(row, "time0")), event::Activity{}});
    Object data = field(row, "data");
    fields::Array pieces = field(data, type == "tool-call-chunks" ? "args" : "texts");
    check_sequence(first_seq, static_cast<std::int64_t>(pieces.count_elements().value()), offset, events);
    state_.context.declared_removal.reset();
  }

  void check_sequence(std::int64_t seq, std::int64_t count, std::uint64_t offset,
                      std::vector<Event>& events) {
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

  State state_;
  JsonLineReader lines_;
};

}  // namespace

std::unique_ptr<Decoder> create_decoder(std::int64_t named_version, const std::string& saved) {
  const State fresh{.context = {.format_version = named_version}};
  return std::make_unique<DshDecoder>(saved.empty() ? fresh : load_fields<State>(saved));
}

}  // namespace wi::dsh
