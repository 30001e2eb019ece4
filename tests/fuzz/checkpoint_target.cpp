#include "../unit/support.h"
#include "base/text/text.h"
#include "features/checkpoints/contents.h"
#include "features/checkpoints/hand_off.h"
#include "features/checkpoints/hand_off_format.h"
#include "targets.h"

namespace wi::fuzz {
namespace {

using namespace checkpoints;

std::string state_after_save(std::string_view bytes) {
  SessionFacts facts;
  facts.session_id = "s1";
  facts.task = "Predict the tides";
  facts.last_reply = "The phase comes first.";
  facts.files = {{"tides/moon.py", true, 2}};
  return StateFile(bytes).updated(facts, Tier::Full, {}, Language::English, 1'800'000'000'000);
}

}  // namespace

void edit_checkpoint(std::string_view bytes) {
  static const TemporaryFolder folder;
  const CheckpointFiles files({folder.path(), folder.path()});
  for (const char* path : {kStatePath, kDecisionsPath, kLandmarksPath, kTodosPath})
    test::write_file(folder.path() / path, bytes);
  try {
    files.read(kStatePath);
  } catch (const Error&) {
    return;  // The bytes are not text.
  }

  constexpr std::int64_t kBudget = 100;
  require(write_hand_off({.saved = Contents(files)}, kBudget).tokens <= kBudget,
          "the hand-off keeps to its budget");
  const ReceivedHandOff received(term::kHandOffStart.in(Language::English) + '\n' + std::string(bytes));
  require(received.typed.size() <= bytes.size(), "a hand-off that is read back gains no words");
  require(Document(bytes).bytes().starts_with(trim(bytes).empty() ? "" : bytes),
          "a document keeps its bytes");
  const std::string saved = state_after_save(bytes);
  require(state_after_save(saved) == saved, "a second save changes nothing");

  const std::string with_new_decision = with_decision(bytes, {"2026-03-01", "Use UTC"}, Language::English);
  require(decisions_in(with_new_decision).size() == decisions_in(bytes).size() + 1,
          "a new decision is read back");
  const Landmark landmark{term::kLandmarkSections.data(), "", "tides/moon.py", "The phase"};
  const std::string with_new_landmark = with_landmark(bytes, landmark, Language::English);
  require(with_landmark(with_new_landmark, landmark, Language::English) == with_new_landmark,
          "a landmark is added once");
}

}  // namespace wi::fuzz
