#include "history/replay/edit_reader.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/text/text.h"
#include "history/replay/event_reader.h"
#include "session/tool_uses.h"

namespace wi {
namespace {

class EditReader final : public EventReader {
 public:
  EditReader(const OpenLog& log, const UndoneLines& undone_lines, std::string working_folder,
             const EntryRange& range, const std::function<void(LoggedEdit)>& take_edit)
      : EventReader(log, undone_lines, "", ReadDepth::Whole),
        agent_(log.agent),
        working_folder_(std::move(working_folder)),
        last_(range.last),
        take_edit_(take_edit) {
    // A read that starts in the middle could not number the undone entries.
    if (undone_lines.empty()) live_entry = range.first;
    places_ = {.place = {live_entry.index, live_entry.turn, live_entry.step},
               .entry_count = std::max<std::int64_t>(0, live_entry.index)};
    has_begun_ = live_entry.index == kBeforeFirstPrompt;
  }

  OutlineEntry live_entry{.index = kBeforeFirstPrompt};

  bool wants_more() const override { return !is_past_range_; }

 private:
  struct Call {
    event::ToolCalled called;
    Place place;
    bool were_edits_reported = false;
  };

  void take(const Event& event) override {
    const auto* prompt = std::get_if<event::Prompt>(&event.what);
    // The line that a read starts at can have events before its prompt, which belong to the previous entry.
    has_begun_ |= prompt != nullptr;
    is_past_range_ = prompt != nullptr && last_ && *last_ < event.position;
    if (!has_begun_ || is_past_range_) return;
    places_.apply(event);
    time_ = std::max(time_, event.time.value_or(0));
    if (prompt != nullptr) {
      const Place& place = places_.place;
      (event.is_undone ? undone_entry_ : live_entry) =
          OutlineEntry{.index = place.entry,
                       .time = time_,
                       .turn = place.turn,
                       .step = place.step,
                       .summary = excerpt(prompt->text, kSummaryGraphemes),
                       .position = event.position};
    } else if (const auto* called = std::get_if<event::ToolCalled>(&event.what)) {
      latest_call_id_ = called->call_id;
      open_calls_.emplace(called->call_id, Call{*called, places_.place});
    } else if (const auto* returned = std::get_if<event::ToolReturned>(&event.what)) {
      take_result(*returned);
    } else if (std::holds_alternative<event::TurnStarted>(event.what)) {
      open_calls_.clear();
    }
  }

  void take_result(const event::ToolReturned& returned) {
    // If a provider gives several calls one id, the result belongs to the earliest.
    const auto open = open_calls_.lower_bound(returned.call_id);
    if (open == open_calls_.end() || open->first != returned.call_id) return;
    const Call call = std::move(open_calls_.extract(open).mapped());
    if (call.were_edits_reported) return;
    std::vector<FileEdit> edits = agent_.edits_of_call(call.called, returned, current_line());
    if (!edits.empty()) last_described_call_id_ = returned.call_id;
    hand_over(std::move(edits), call);
  }

  /// A report that names no call of the model's is from a call inside the latest one.
  void end_line() override {
    ReportedEdits reported = agent_.edits_reported_in(current_line());
    if (reported.edits.empty() || !has_begun_ || reported.call_id == last_described_call_id_) return;
    auto open = open_calls_.find(reported.call_id);
    if (open == open_calls_.end()) open = open_calls_.find(latest_call_id_);
    if (open == open_calls_.end())
      return hand_over(std::move(reported.edits), {{reported.call_id}, places_.place});
    open->second.were_edits_reported = true;
    hand_over(std::move(reported.edits), open->second);
  }

  void hand_over(std::vector<FileEdit> edits, const Call& call) {
    for (FileEdit& edit : edits) {
      if (edit.path.empty() || std::max(edit.path.size(), edit.moved_to.size()) > kMaxPathBytes) continue;
      edit.path = absolute_file(edit.path, working_folder_);
      if (!edit.moved_to.empty()) edit.moved_to = absolute_file(edit.moved_to, working_folder_);
      if (edit.moved_to == edit.path) edit.moved_to.clear();
      take_edit_({std::move(edit), call.place, call.called.call_id,
                  excerpt(call.called.name, kToolNameGraphemes), time_,
                  is_undone_entry(call.place.entry) ? undone_entry_ : live_entry});
    }
  }

  const Agent& agent_;
  std::string working_folder_;
  std::optional<LogPosition> last_;
  const std::function<void(LoggedEdit)>& take_edit_;
  PlaceFold places_;
  OutlineEntry undone_entry_;
  Time time_ = 0;
  std::multimap<std::string, Call> open_calls_;
  std::string latest_call_id_;
  std::optional<std::string> last_described_call_id_;
  bool has_begun_ = false;
  bool is_past_range_ = false;
};

}  // namespace

OutlineEntry read_edits(const OpenLog& log, const UndoneLines& undone_lines,
                        const std::string& working_folder, const EntryRange& range,
                        const std::function<void(LoggedEdit)>& take) {
  EditReader reader(log, undone_lines, working_folder, range, take);
  reader.read(reader.live_entry.position);
  return std::move(reader.live_entry);
}

}  // namespace wi
