#include "features/share/hidden_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "app/common_json.h"
#include "app/formatting.h"
#include "base/text/text.h"

namespace wi::share {
namespace {

struct HiddenGroup {
  const HiddenValue* first = nullptr;
  const HiddenPlace* where = nullptr;
  std::int64_t count = 0;

  /// Returns enough of the value to tell it from others, and too little to use it.
  std::string hint() const {
    constexpr std::size_t kMaxHintBytes = 4;
    if (first->kind == kHomeFolderKind) return first->value;
    if (first->kind == kPrivateKeyKind) return "…";
    return std::string(first_bytes(first->value, std::min(first->value.size() / 4, kMaxHintBytes))) + "…";
  }
};

std::vector<HiddenGroup> group_hidden_values(const Transcript& transcript) {
  std::vector<HiddenGroup> groups;
  std::map<std::string_view, std::size_t> by_value;
  for (std::size_t index = 0; index < transcript.hidden.size(); ++index) {
    const HiddenValue& hidden = transcript.hidden[index];
    // A diff hides a private key line by line, and each line would be a row.
    const std::string_view value = hidden.kind == kPrivateKeyKind ? std::string_view() : hidden.value;
    const auto [known, is_new] = by_value.try_emplace(value, groups.size());
    if (is_new) {
      const auto next = std::ranges::upper_bound(transcript.hidden_places, index, {}, &HiddenPlace::first);
      groups.push_back({&hidden, &*std::prev(next)});
    }
    ++groups[known->second].count;
  }
  std::ranges::stable_partition(
      groups, [](const HiddenGroup& group) { return group.first->kind != kHomeFolderKind; });
  return groups;
}

Json hidden_group_json(const HiddenGroup& group) {
  const HiddenPlace& where = *group.where;
  return Json::object({{"kind", group.first->kind},
                       {"count", group.count},
                       {"hint", group.hint()},
                       {"before", group.first->before},
                       {"after", group.first->after},
                       {"place", where.place ? place_json(*where.place, where.call_id) : Json(nullptr)}});
}

}  // namespace

Json hidden_values_json(const Transcript& transcript, Page page) {
  const std::vector<HiddenGroup> groups = group_hidden_values(transcript);
  return Json::object({{"hidden", Json::array(page.of(groups), hidden_group_json)},
                       {"total", groups.size()},
                       {"occurrences", transcript.hidden.size()}});
}

std::string hidden_values_text(const Transcript& transcript) {
  const std::vector<HiddenGroup> groups = group_hidden_values(transcript);
  if (groups.empty()) return "Nothing was found to hide.\n";
  std::string text;
  for (const HiddenGroup& group : groups) {
    const std::string context =
        fmt::format("{}[{}]{}", group.first->before, group.hint(), group.first->after);
    text +=
        fmt::format("{:<11} {:>5}×  {}\n", group.first->kind, group.count, printable(on_one_line(context)));
  }
  return fmt::format("{}\nRedaction hides {} in {}.\n", text, counted(std::ssize(groups), "value"),
                     counted(std::ssize(transcript.hidden), "place"));
}

}  // namespace wi::share
