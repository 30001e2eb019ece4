#pragma once

#include <cstddef>

/// Every bound on outside input. /health reports them and docs/security.md explains them.
namespace wi::limits {

constexpr std::size_t kKiB = 1024;
constexpr std::size_t kMiB = 1024 * kKiB;

constexpr std::size_t kLogLineBytes = 80 * kMiB;
/// Of lines that are longer than this, a process holds one at a time.
constexpr std::size_t kLongLineBytes = 4 * kMiB;
/// How many times its own size a zstd frame may expand to, once it has given more than the longest line.
constexpr std::size_t kFrameExpansion = 1000;
/// What a compressed log may give beyond that expansion, and a frame beyond one line for each byte of its
/// log.
constexpr std::size_t kSpareLogBytes = 4 * kLogLineBytes;
constexpr std::size_t kSpareFrameLines = 100'000;
constexpr std::size_t kJsonDepth = 256;
constexpr std::size_t kConfigBytes = kMiB;
constexpr std::size_t kRequestHeadBytes = 64 * kKiB;
constexpr std::size_t kRequestBodyBytes = 64 * kKiB;
constexpr std::size_t kQueryBytes = 1000;
constexpr std::size_t kPreviewBytes = 256 * kKiB;
/// Where an entry's texts are cut until the whole is asked for: prompts and replies, and all else.
constexpr std::size_t kMessageCutBytes = 32 * kKiB;
constexpr std::size_t kDetailCutBytes = 2 * kKiB;
constexpr std::size_t kDetailCutLines = 20;
constexpr std::size_t kFolderDepth = 200;
constexpr std::size_t kManifestBytes = 64 * kMiB;
constexpr std::size_t kBackupMembers = 400'000;
/// A checkpoint's file or an agent's settings, and one text of a decision or a landmark.
constexpr std::size_t kEditedFileBytes = 4 * kMiB;
constexpr std::size_t kNoteBytes = 8 * kKiB;
constexpr std::size_t kRules = 1000;
constexpr std::size_t kHitArgumentBytes = 64 * kKiB;
/// Different paths and words of a command, each of which `--path` looks up on the disk.
constexpr std::size_t kPathsInCall = 20'000;
constexpr std::size_t kConnections = 512;
constexpr std::size_t kEventStreams = 64;
constexpr std::size_t kFoldersPerStream = 64;

}  // namespace wi::limits
