#include "history/passages.h"

#include <optional>
#include <system_error>
#include <utility>

#include "history/event_reader.h"

namespace wi {
namespace {

Error log_changed() {
  return {Fault::Conflict, "log-changed", "The log was rewritten or removed while it was read. Ask again."};
}

InputFile open_or_report_change(const Agent& agent, const Path& log) {
  try {
    return agent.open_log(log);
  } catch (const std::system_error&) {
    throw log_changed();
  }
}

class PassageReader final : public EventReader {
 public:
  /// `take_passage` returns whether to go on.
  PassageReader(const Agent& agent, const Path& log, Depth depth, KeepsWhole keeps_whole,
                std::function<bool(Passage)> take_passage)
      : EventReader(agent, log, "", depth),
        keeps_whole_(std::move(keeps_whole)),
        take_passage_(std::move(take_passage)) {}

  void read_from(const InputFile& file, const OutlineEntry* entry) {
    if (entry != nullptr) {
      before_first_ = {entry->index - 1, entry->turn, entry->step};
    } else {
      fold_.emplace(Place{}, nullptr, keeps_whole_);
    }
    read(file, entry != nullptr ? entry->position : LogPosition{});
    if (wants_more_ && fold_) take_passage_(fold_->take());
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
    if (fold_) wants_more_ = take_passage_(fold_->take());
    if (wants_more_) fold_.emplace(place, &event, keeps_whole_);
  }

  KeepsWhole keeps_whole_;
  std::function<bool(Passage)> take_passage_;
  Place before_first_;
  std::optional<PassageFold> fold_;
  bool wants_more_ = true;
};

PassageReader reader_of_all(const Agent& agent, const Path& log, Depth depth,
                            const std::function<void(const Passage&)>& take) {
  const auto keeps_all = [](std::size_t /*part*/) { return true; };
  return {agent, log, depth, keeps_all, [&take](const Passage& passage) {
            take(passage);
            return true;
          }};
}

}  // namespace

Passage read_passage(const Agent& agent, const Path& log, const OutlineEntry* entry,
                     const KeepsWhole& keeps_whole) {
  std::optional<Passage> found;
  PassageReader(agent, log, Depth::Whole, keeps_whole, [&](Passage passage) {
    found = std::move(passage);
    return false;
  }).read_from(open_or_report_change(agent, log), entry);
  if (!found || (entry != nullptr && found->message_id != entry->message_id)) throw log_changed();
  return std::move(*found);
}

void read_passages(const Agent& agent, const Path& log, const std::function<void(const Passage&)>& take) {
  reader_of_all(agent, log, Depth::Whole, take).read_from(open_or_report_change(agent, log), nullptr);
}

void skim_passages(const Agent& agent, const Path& log, const InputFile& file, const OutlineEntry* first,
                   const std::function<void(const Passage&)>& take) {
  reader_of_all(agent, log, Depth::Skim, take).read_from(file, first);
}

}  // namespace wi
