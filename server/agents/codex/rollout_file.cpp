#include "agents/codex/rollout_file.h"

#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "base/fs/lines.h"

namespace wi::codex {
namespace {

struct HistoryBaseSink final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    if (is_blank(text) || std::exchange(has_read_first_line, true)) return;
    JsonLineReader().read(text, offset, [&](fields::Object& row) {
      std::optional<fields::Object> payload = fields::object_if_any(row, "payload");
      std::optional<fields::Object> base =
          payload ? fields::object_if_any(*payload, "history_base") : std::nullopt;
      // Despite its name, the field holds the id of a rollout.
      if (base) rollout_id = fields::optional_text(*base, "thread_id");
    });
  }
  void damage(Warning /*warning*/) override {}
  bool wants_more() const override { return !has_read_first_line; }

  bool has_read_first_line = false;
  std::optional<std::string> rollout_id;
};

}  // namespace

std::optional<RolloutName> parse_rollout_name(std::string_view file_name) {
  constexpr std::string_view kEnding = ".jsonl";
  constexpr std::size_t kIdStart = std::string_view("rollout-2026-03-01T14-05-00-").size();
  std::string_view ids = without_compression_ending(file_name);
  if (!ids.starts_with("rollout-") || !ids.ends_with(kEnding)) return std::nullopt;
  ids.remove_suffix(kEnding.size());
  if (ids.size() > kIdStart) ids.remove_prefix(kIdStart);
  const std::size_t separator = ids.find('_');
  return RolloutName{std::string(ids.substr(0, separator)),
                     std::string(separator == std::string_view::npos ? ids : ids.substr(separator + 1))};
}

std::string_view without_compression_ending(std::string_view file) {
  constexpr std::string_view kCompressed = ".zst";
  return file.ends_with(kCompressed) ? file.substr(0, file.size() - kCompressed.size()) : file;
}

std::optional<std::string> base_rollout_of(const Path& rollout) {
  try {
    HistoryBaseSink first_line;
    read_lines(InputFile(rollout), compression_of(rollout), {}, first_line);
    return first_line.rollout_id;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace wi::codex
