#include "history/replay/full_entries.h"

#include <algorithm>
#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "history/replay/event_reader.h"

namespace wi {
namespace {

Error log_changed() {
  return {ErrorKind::Conflict, "log-changed",
          "The log was rewritten or removed while it was read. Ask again."};
}

OpenLog open_or_report_change(const Agent& agent, const Path& log) {
  try {
    return {agent, log};
  } catch (const std::system_error&) {
    throw log_changed();
  }
}

class FullEntryReader final : public EventReader {
 public:
  /// `take_entry` returns whether to read on.
  FullEntryReader(const OpenLog& log, const UndoneLines& undone_lines, ReadDepth depth,
                  KeepsWhole keeps_whole, std::function<bool(FullEntry)> take_entry)
      : EventReader(log, undone_lines, "", depth),
        keeps_whole_(std::move(keeps_whole)),
        take_entry_(std::move(take_entry)) {}

  void read_from(const OutlineEntry* entry) {
    if (entry != nullptr) {
      places_ = {.place = {entry->index, entry->turn, entry->step},
                 .entry_count = std::max<std::int64_t>(0, entry->index),
                 .undone_count = std::max<std::int64_t>(0, kFirstUndoneEntry - entry->index)};
    } else {
      live_.emplace(Place{}, nullptr, keeps_whole_);
    }
    read(entry != nullptr ? entry->position : LogPosition{});
    finish_undone();
    finish_live();
  }

  bool wants_more() const override { return wants_more_; }

 private:
  void take(const Event& event) override {
    const bool is_prompt = std::holds_alternative<event::Prompt>(event.what);
    // The line that a read starts at can have events before its prompt, which belong to the previous entry.
    if (!is_prompt && !live_ && !undone_) return;
    if (is_prompt || !event.is_undone) finish_undone();
    if (is_prompt && !event.is_undone) finish_live();

    places_.apply(event);
    std::optional<FullEntryFold>& fold = event.is_undone ? undone_ : live_;
    if (is_prompt) {
      if (wants_more_) fold.emplace(places_.place, &event, keeps_whole_);
    } else if (fold) {
      fold->apply(event, places_.place);
    }
  }

  /// An undone entry waits for the one that it followed, which can go on after it.
  void finish_undone() {
    if (!undone_) return;
    waiting_.push_back(std::exchange(undone_, std::nullopt)->take());
    if (!live_) finish_live();
  }

  void finish_live() {
    if (live_) hand_over(std::exchange(live_, std::nullopt)->take());
    for (FullEntry& undone : std::exchange(waiting_, {})) hand_over(std::move(undone));
  }

  void hand_over(FullEntry full_entry) { wants_more_ = wants_more_ && take_entry_(std::move(full_entry)); }

  KeepsWhole keeps_whole_;
  std::function<bool(FullEntry)> take_entry_;
  PlaceFold places_;
  std::optional<FullEntryFold> live_;
  std::optional<FullEntryFold> undone_;
  std::vector<FullEntry> waiting_;
  bool wants_more_ = true;
};

void read_uncut_entries(const OpenLog& log, const UndoneLines& undone_lines, ReadDepth depth,
                        const OutlineEntry* first, const std::function<void(const FullEntry&)>& take) {
  const auto keeps_all = [](std::size_t /*part*/) { return true; };
  FullEntryReader(log, undone_lines, depth, keeps_all, [&](const FullEntry& full_entry) {
    // A read that starts in the middle does not know how many entries were undone before.
    if (first == nullptr || !is_undone_entry(full_entry.entry)) take(full_entry);
    return true;
  }).read_from(first);
}

}  // namespace

FullEntry read_full_entry(const Agent& agent, const Path& log, const UndoneLines& undone_lines,
                          const OutlineEntry* entry, const KeepsWhole& keeps_whole) {
  const OpenLog open_log = open_or_report_change(agent, log);
  std::optional<FullEntry> found;
  FullEntryReader(open_log, undone_lines, ReadDepth::Whole, keeps_whole, [&](FullEntry full_entry) {
    found = std::move(full_entry);
    return false;
  }).read_from(entry);
  if (!found || (entry != nullptr && found->message_id != entry->message_id)) throw log_changed();
  return std::move(*found);
}

void read_full_entries(const Agent& agent, const Path& log, const UndoneLines& undone_lines,
                       const std::function<void(const FullEntry&)>& take) {
  read_uncut_entries(open_or_report_change(agent, log), undone_lines, ReadDepth::Whole, nullptr, take);
}

void read_messages(const OpenLog& log, const UndoneLines& undone_lines, const OutlineEntry* first,
                   const std::function<void(const FullEntry&)>& take) {
  read_uncut_entries(log, undone_lines, ReadDepth::Skim, first, take);
}

}  // namespace wi
