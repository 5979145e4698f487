#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/result.hpp"
#include "io/file_system.hpp"

namespace actorfx::detail {

class Disk;

/// One file being written, under a temporary name. Its first failure is kept and ends the writing.
class OutputFile {
 public:
  void write(std::string_view bytes);
  /// Replaces bytes that were already written.
  void patch(long offset, std::string_view bytes);
  /// Gives up the descriptor early, as a long sequence of files must.
  Status close();

  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  friend class OutputSet;
  void note(std::error_code code);

  std::string path_;
  std::string target_;
  std::string temporary_;
  OpenFile* file_ = nullptr;
  Status status_;
};

/// Files that appear together or not at all. Until commit, what was on disk stays as it was, and
/// the destructor removes every trace, new folders too.
class OutputSet {
 public:
  /// It refuses to replace what `inputs` has read.
  explicit OutputSet(const Disk* inputs = nullptr) : inputs_(inputs) {}
  OutputSet(const OutputSet&) = delete;
  OutputSet& operator=(const OutputSet&) = delete;
  ~OutputSet();

  /// Makes missing folders. The file lives as long as the set.
  Result<OutputFile*> open(const std::string& path);
  /// A whole file at once.
  Status add(const std::string& path, std::string_view bytes);
  Status commit();

 private:
  Status make_folders(const std::string& folder, const std::string& path);

  const Disk* inputs_;
  std::deque<OutputFile> files_;
  std::vector<std::string> new_folders_;
};

}  // namespace actorfx::detail
