#include <doctest/doctest.h>

#include "../fuzz/targets.h"
#include "base/fs/folder.h"

namespace wi::test {

TEST_CASE("each fuzz target passes on its seed inputs") {
  for (const fuzz::Target& target : fuzz::kTargets) {
    const Path folder = Path(FUZZ_SEEDS) / target.name.substr(0, target.name.find('-'));
    const std::vector<FolderEntry> seeds = entries_of(folder);
    CHECK(!seeds.empty());
    for (const FolderEntry& seed : seeds) {
      CAPTURE(folder / seed.name);
      CHECK_NOTHROW(target.run(InputFile(folder / seed.name).read_at(0, SIZE_MAX)));
    }
  }
}

}  // namespace wi::test
