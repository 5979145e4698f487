#include "render_output.hpp"

#include <algorithm>

#include "assets/atlas_writer.hpp"
#include "assets/path.hpp"
#include "core/try.hpp"
#include "io/file_system.hpp"
#include "io/png.hpp"
#include "scene/sheet.hpp"

namespace actorfx::cli {
namespace {

using detail::FrameWriter;
using detail::OutputFile;
using detail::OutputSet;

/// Where a path has `%d` or `%0Nd`.
struct Placeholder {
  std::size_t at = 0;
  std::size_t length = 0;
  std::size_t digits = 0;
};

std::optional<Placeholder> find_placeholder(const std::string& path) {
  std::optional<Placeholder> last;
  for (auto at = path.find('%'); at != std::string::npos; at = path.find('%', at + 1)) {
    const std::string_view rest = std::string_view(path).substr(at);
    if (rest.starts_with("%d")) {
      last = {at, 2, 0};
    } else if (rest.size() > 3 && rest[1] == '0' && rest[2] >= '1' && rest[2] <= '9' &&
               rest[3] == 'd') {
      last = {at, 4, static_cast<std::size_t>(rest[2] - '0')};
    }
  }
  return last;
}

/// A PNG for each frame. Without a placeholder, that is one still.
class SequenceWriter final : public FrameWriter {
 public:
  SequenceWriter(std::string pattern, OutputSet& files)
      : pattern_(std::move(pattern)), files_(files) {}

  Status add(const Image& frame) override {
    ACTORFX_TAKE(const std::string bytes, detail::encode_png(frame));
    return files_.add(path_of(count_++), bytes);
  }

  Status finish(std::vector<Error>& warnings) override {
    if (path_of(count_) != pattern_ && detail::file_exists(path_of(count_))) {
      warnings.push_back({path_of(count_), 0,
                          "it is left from before, and is not a frame of this render",
                          "Delete it and any that follow, or they will play as part of it"});
    }
    return {};
  }

 private:
  [[nodiscard]] std::string path_of(int frame) const {
    std::string path = pattern_;
    if (const std::optional<Placeholder> place = find_placeholder(path)) {
      std::string number = std::to_string(frame);
      number.insert(0, place->digits - std::min(place->digits, number.size()), '0');
      path.replace(place->at, place->length, number);
    }
    return path;
  }

  std::string pattern_;
  OutputSet& files_;
  int count_ = 0;
};

/// Holds one row of cells at a time.
class SheetWriter final : public FrameWriter {
 public:
  SheetWriter(const detail::Sheet& sheet, OutputFile& file)
      : file_(file),
        encoder_(sheet.size, 4, [&file](std::string_view bytes) { file.write(bytes); }),
        columns_(sheet.columns),
        row_{sheet.size.width, sheet.atlas.frames.front().frame.size.height} {}

  Status add(const Image& frame) override {
    if (column_ == 0) {
      row_.pixels.assign(static_cast<std::size_t>(row_.width) * row_.height * 4, 0);
    }
    detail::paste(frame, column_ * frame.width, 0, row_);
    return ++column_ == columns_ ? write_row() : Status();
  }

  Status finish(std::vector<Error>& /*warnings*/) override {
    return column_ > 0 ? write_row() : Status();
  }

 private:
  Status write_row() {
    column_ = 0;
    ACTORFX_TRY(encoder_.add_rows(row_.pixels));
    return file_.status();
  }

  OutputFile& file_;
  detail::PngEncoder encoder_;
  int columns_;
  int column_ = 0;
  Image row_;
};

Result<std::unique_ptr<FrameWriter>> open_sheet(const RenderOptions& options,
                                                const detail::Bake& bake, OutputSet& files) {
  ACTORFX_TAKE(const detail::Sheet sheet, detail::lay_out_sheet(bake.timeline(), bake.canvas(),
                                                                options.output, options.columns));
  ACTORFX_TAKE(OutputFile* const image, files.open(options.output));
  const std::string stem(detail::without_extension(options.output));
  ACTORFX_TRY(files.add(stem + ".json", detail::atlas_json(sheet.atlas, sheet.size)));
  if (options.plist) {
    ACTORFX_TRY(files.add(stem + ".plist", detail::atlas_plist(sheet.atlas, sheet.size)));
  }
  return std::unique_ptr<FrameWriter>(std::make_unique<SheetWriter>(sheet, *image));
}

}  // namespace

bool is_one_still(const RenderOptions& options, const detail::Bake& bake) {
  return detail::lower_extension(options.output) == ".png" && bake.timeline().still &&
         !find_placeholder(options.output) && !options.plist;
}

bool is_sheet(const RenderOptions& options, const detail::Bake& bake) {
  return detail::lower_extension(options.output) == ".png" && !find_placeholder(options.output) &&
         !is_one_still(options, bake);
}

Result<std::unique_ptr<FrameWriter>> open_frame_writer(const RenderOptions& options,
                                                       const detail::Bake& bake, OutputSet& files) {
  const std::string extension = detail::lower_extension(options.output);
  if (is_sheet(options, bake)) {
    return open_sheet(options, bake, files);
  }
  if (extension == ".png") {
    return std::unique_ptr<FrameWriter>(std::make_unique<SequenceWriter>(options.output, files));
  }
  if (find_placeholder(options.output)) {
    return Error{options.output, 0, "only PNG files can be numbered",
                 "End the pattern in .png, or take the number out of it"};
  }
  ACTORFX_TAKE(OutputFile* const file, files.open(options.output));
  const detail::AnimationFormat format{bake.canvas().size, bake.timeline().fps, bake.opaque()};
  return extension == ".gif" ? detail::make_gif_writer(*file, format)
                             : detail::make_webp_writer(*file, format);
}

}  // namespace actorfx::cli
