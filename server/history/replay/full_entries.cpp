#include "history/replay/full_entries.h"

#include <optional>
#include <system_error>
#include <utility>

#include "history/replay/event_reader.h"

namespace wi {
namespace {

Error log_changed() {
  return {ErrorKind::Conflict, "log-changed",
          "The log was rewritten or removed while it was read. Ask again."};
}

InputFile open_or_report_change(const Agent& agent, const Path& log) {
  try {
    return agent.open_log(log);
  } catch (const std::system_error&) {
    throw log_changed();
  }
}

class FullEntryReader final : public EventReader {
 public:
  /// `take_entry` returns whether to read on.
  FullEntryReader(const Agent& agent, const Path& log, ReadDepth depth, KeepsWhole keeps_whole,
                  std::function<bool(FullEntry)> take_entry)
      : EventReader(agent, log, "", depth),
        keeps_whole_(std::move(keeps_whole)),
        take_entry_(std::move(take_entry)) {}

  void read_from(const InputFile& file, const OutlineEntry* entry) {
    if (entry != nullptr) {
      before_first_ = {entry->index - 1, entry->turn, entry->step};
    } else {
      fold_.emplace(Place{}, nullptr, keeps_whole_);
    }
    read(file, entry != nullptr ? entry->position : LogPosition{});
    if (wants_more_ && fold_) take_entry_(fold_->take());
  }

  bool wants_more() const override { return wants_more_; }

 private:
  void take(const Event& event) override {
    if (!std::holds_alternative<event::Prompt>(event.what)) {
      if (fold_) fold_->apply(event);
      return;
    }
    Place place = fold_ ? fold_->place() : before_first_;
    place.apply(event);
    if (fold_) wants_more_ = take_entry_(fold_->take());
    if (wants_more_) fold_.emplace(place, &event, keeps_whole_);
  }

  KeepsWhole keeps_whole_;
  std::function<bool(FullEntry)> take_entry_;
  Place before_first_;
  std::optional<FullEntryFold> fold_;
  bool wants_more_ = true;
};

FullEntryReader uncut_entry_reader(const Agent& agent, const Path& log, ReadDepth depth,
                                   const std::function<void(const FullEntry&)>& take) {
  const auto keeps_all = [](std::size_t /*part*/) { return true; };
  return {agent, log, depth, keeps_all, [&take](const FullEntry& full_entry) {
            take(full_entry);
            return true;
          }};
}

}  // namespace

FullEntry read_full_entry(const Agent& agent, const Path& log, const OutlineEntry* entry,
                          const KeepsWhole& keeps_whole) {
  std::optional<FullEntry> found;
  FullEntryReader(agent, log, ReadDepth::Whole, keeps_whole, [&](FullEntry full_entry) {
    found = std::move(full_entry);
    return false;
  }).read_from(open_or_report_change(agent, log), entry);
  if (!found || (entry != nullptr && found->message_id != entry->message_id)) throw log_changed();
  return std::move(*found);
}

void read_full_entries(const Agent& agent, const Path& log,
                       const std::function<void(const FullEntry&)>& take) {
  uncut_entry_reader(agent, log, ReadDepth::Whole, take)
      .read_from(open_or_report_change(agent, log), nullptr);
}

void read_prompts_and_replies(const Agent& agent, const Path& log, const InputFile& file,
                              const OutlineEntry* first, const std::function<void(const FullEntry&)>& take) {
  uncut_entry_reader(agent, log, ReadDepth::Skim, take).read_from(file, first);
}

}  // namespace wi
