#include "io/output.hpp"

#include <cerrno>
#include <random>
#include <utility>

#include "core/try.hpp"
#include "io/disk.hpp"

namespace actorfx::detail {
namespace {

namespace fs = std::filesystem;

Error unwritable(const std::string& path, std::error_code code) {
  const bool full = code == std::errc::no_space_on_device || code == std::errc::file_too_large ||
                    code.value() == EDQUOT;
  return {path, 0, "it cannot be written: " + code.message(),
          full ? "Free some space, or write to another disk"
               : "Choose a file in a folder that you may write to"};
}

/// Renaming would replace anything, so this refuses what writing in place would not harm.
Status check_replaceable(const std::string& path, const fs::file_status& old, const Disk* inputs) {
  if (!fs::is_regular_file(old)) {
    return Error{path, 0, "it is a folder, a pipe or a device", "Name a file as the output"};
  }
  if (inputs != nullptr && inputs->has_read(path)) {
    return Error{path, 0, "it is an input, and would be overwritten",
                 "Give the output another name or folder"};
  }
  if ((old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return Error{path, 0, "it is read-only", "Make it writable, or give the output another name"};
  }
  return {};
}

}  // namespace

void OutputFile::fail() {
  if (status_) {
    status_ = unwritable(path_, {errno, std::generic_category()});
  }
}

void OutputFile::write(std::string_view bytes) {
  if (status_ && !bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1) {
    fail();
  }
}

void OutputFile::patch(long offset, std::string_view bytes) {
  if (std::fseek(file_, offset, SEEK_SET) != 0) {
    fail();
  }
  write(bytes);
  if (std::fseek(file_, 0, SEEK_END) != 0) {
    fail();
  }
}

Status OutputFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) {
    fail();
  }
  return status_;
}

OutputSet::~OutputSet() {
  std::error_code ignored;
  for (OutputFile& file : files_) {
    file.close();
    fs::remove(file.temporary_, ignored);
  }
  for (; !new_folders_.empty(); new_folders_.pop_back()) {
    fs::remove(new_folders_.back(), ignored);
  }
}

Status OutputSet::make_folders(const fs::path& folder, const std::string& path) {
  fs::path partial;
  for (const fs::path& part : folder) {
    partial /= part;
    std::error_code code;
    if (fs::exists(partial, code)) {
      continue;
    }
    if (fs::create_directory(partial, code)) {
      new_folders_.push_back(partial);
    } else if (code) {
      return unwritable(path, code);
    }
  }
  return {};
}

Result<OutputFile*> OutputSet::open(const std::string& path) {
  std::error_code code;
  // Through links, so that a link stays a link.
  const fs::path target = fs::weakly_canonical(path, code);
  if (code) {
    return unwritable(path, code);
  }
  const fs::file_status old = fs::status(target, code);
  if (fs::exists(old)) {
    ACTORFX_TRY(check_replaceable(path, old, inputs_));
  }
  ACTORFX_TRY(make_folders(target.parent_path(), path));

  OutputFile file;
  file.path_ = path;
  file.target_ = target;
  file.temporary_ = target.parent_path() / (".actorfx-" + std::to_string(std::random_device()()) +
                                            "-" + std::to_string(files_.size()) + ".tmp");
  file.file_ = std::fopen(file.temporary_.c_str(), "wbx");
  if (file.file_ == nullptr) {
    return unwritable(path, {errno, std::generic_category()});
  }
  if (fs::exists(old)) {
    fs::permissions(file.temporary_, old.permissions(), code);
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
    std::error_code code;
    fs::rename(files_.front().temporary_, files_.front().target_, code);
    if (code) {
      return unwritable(files_.front().path_, code);
    }
  }
  new_folders_.clear();
  return {};
}

}  // namespace actorfx::detail
