#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/text/text_lines.h"

/// These functions carry the change between two texts, `from` and `to`, over to a third, `target`. The target
/// keeps every byte that the change does not touch, and new lines get its kind of line end.
namespace wi {

/// For each line of one text, this is the position of the same line in another, if it is still there.
using Alignment = std::vector<std::optional<std::size_t>>;

Alignment align(std::span<const std::uint64_t> keys, std::span<const std::uint64_t> other_keys);

/// Returns where in the target a difference's old lines are or, if it has none, where they would be. Returns
/// nothing unless they are all there and together, and the place is certain.
std::optional<std::size_t> place_in_target(const Difference& difference, const Alignment& alignment,
                                           std::size_t target_size);

/// `from` and `to` may be only a part of a text, and `alignment` leads from `from` to `target`. Returns
/// nothing if the target has changed the same lines.
std::optional<TextLines> apply_change(const TextLines& from, const TextLines& to, const Alignment& alignment,
                                      const TextLines& target);

/// Makes a three-way merge. Changes to neighbouring lines are no conflict.
std::optional<TextLines> merge_change(const TextLines& from, const TextLines& to, const TextLines& target);

/// True if `target` has gained a copy of a changed place, so that a merge could pick the wrong one.
bool is_change_ambiguous(const TextLines& from, const TextLines& to, const TextLines& target);

}  // namespace wi
