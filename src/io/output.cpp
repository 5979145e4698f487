#include "io/output.hpp"

#include <cerrno>
#include <random>
#include <utility>

#include "core/try.hpp"
#include "io/disk.hpp"

namespace actorfx::detail {
namespace {

Error unwritable(const std::string& path, std::error_code code) {
  bool full = code == std::errc::no_space_on_device || code == std::errc::file_too_large;
#ifdef EDQUOT
  full = full || code == std::error_code(EDQUOT, std::generic_category());
#endif
  return {path, 0, "it cannot be written: " + code.message(),
          full ? "Free some space, or write to another disk"
               : "Choose a file in a folder that you may write to"};
}

/// Renaming would replace anything, so this refuses what writing in place would not harm.
Status check_replaceable(const std::string& path, const FileInfo& old, const Disk* inputs) {
  if (!old.regular) {
    return Error{path, 0, "it is a folder, a pipe or a device", "Name a file as the output"};
  }
  if (inputs != nullptr && inputs->has_read(path)) {
    return Error{path, 0, "it is an input, and would be overwritten",
                 "Give the output another name or folder"};
  }
  if (old.read_only) {
    return Error{path, 0, "it is read-only", "Make it writable, or give the output another name"};
  }
  return {};
}

/// Of a resolved path, with its last slash: "/a/b" and "/a/b/" give "/a/". Empty for a root.
std::string folder_of(const std::string& path) {
  return path.size() < 2 ? std::string() : path.substr(0, path.rfind('/', path.size() - 2) + 1);
}

}  // namespace

void OutputFile::note(std::error_code code) {
  if (code && status_) {
    status_ = unwritable(path_, code);
  }
}

void OutputFile::write(std::string_view bytes) {
  if (status_) {
    note(append_to_file(file_, bytes));
  }
}

void OutputFile::patch(long offset, std::string_view bytes) {
  if (status_) {
    note(patch_file(file_, offset, bytes));
  }
}

Status OutputFile::close() {
  if (file_ != nullptr) {
    note(close_file(std::exchange(file_, nullptr)));
  }
  return status_;
}

OutputSet::~OutputSet() {
  for (OutputFile& file : files_) {
    file.close();
    remove_path(file.temporary_);
  }
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    remove_path(new_folders_.back());
  }
}

Status OutputSet::make_folders(const std::string& folder, const std::string& path) {
  if (folder.empty() || file_exists(folder)) {
    return {};
  }
  ACTORFX_TRY(make_folders(folder_of(folder), path));
  if (const std::error_code code = create_folder(folder)) {
    return unwritable(path, code);
  }
  new_folders_.push_back(folder);
  return {};
}

Result<OutputFile*> OutputSet::open(const std::string& path) {
  OutputFile file;
  file.path_ = path;
  // Through links, so that a link stays a link.
  if (const std::error_code code = resolve_path(path, file.target_)) {
    return unwritable(path, code);
  }
  if (FileInfo old; !file_info(file.target_, old)) {
    ACTORFX_TRY(check_replaceable(path, old, inputs_));
  }
  const std::string folder = folder_of(file.target_);
  ACTORFX_TRY(make_folders(folder, path));

  file.temporary_ = folder + ".actorfx-" + std::to_string(std::random_device()()) + "-" +
                    std::to_string(files_.size()) + ".tmp";
  if (const std::error_code code = create_file(file.temporary_, file.file_)) {
    return unwritable(path, code);
  }
  return &files_.emplace_back(std::move(file));
}

Status OutputSet::add(const std::string& path, std::string_view bytes) {
  ACTORFX_TAKE(OutputFile* const file, open(path));
  file->write(bytes);
  return file->close();
}

Status OutputSet::commit() {
  for (OutputFile& file : files_) {
    ACTORFX_TRY(file.close());
  }
  for (; !files_.empty(); files_.pop_front()) {
    const OutputFile& file = files_.front();
    if (const std::error_code code = replace_file(file.temporary_, file.target_)) {
      return Error{file.path_, 0, "it cannot be replaced: " + code.message(),
                   "Close any program that has it open, or give the output another name"};
    }
  }
  new_folders_.clear();
  return {};
}

}  // namespace actorfx::detail
