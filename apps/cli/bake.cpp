#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "bake_files.hpp"
#include "console.hpp"
#include "core/hash.hpp"
#include "core/try.hpp"
#include "gpu.hpp"
#include "material/builtin.hpp"
#include "scene_files.hpp"
#include "terminal.hpp"

// This thread opens each input, draws its cells and writes its files, as GL and the file system
// want one thread. Meanwhile others lay out and compress the sheets before it, which takes as long.

namespace actorfx::cli {
namespace {

Error out_of_memory(const std::string& input) {
  return {input, 0, "there is not enough memory for its sheet",
          "Lower --frames, --fps or --scale, or add --trim"};
}

/// Of all that shapes a sheet, but for its input.
detail::Hash digest_settings(const BakeOptions& options, const detail::Disk& material_files) {
  detail::Hash hash;
  hash.add_bytes(std::string_view(ACTORFX_VERSION));
  hash.add_bytes(options.settings);
  hash.add(material_files.digest());
  for (const auto builtins : {detail::builtin_effects(), detail::builtin_presets()}) {
    for (const detail::BuiltinFile& file : builtins) {
      hash.add_bytes(file.text);
    }
  }
  return hash;
}

class BakeRun {
 public:
  explicit BakeRun(const BakeOptions& options) : options_(options) {}

  bool run() {
    Result<detail::SheetBaker> baker =
        detail::SheetBaker::plan(options_.request, scene_files(material_files_));
    if (!baker) {
      print_error(baker.error());
      return false;
    }
    print_warnings(baker->warnings());
    baker_ = *std::move(baker);
    settings_ = digest_settings(options_, material_files_);
    jobs_ = find_bake_jobs(options_);

    // Each sheet that waits holds its pixels, and more than a few would only wait for the drawing.
    const std::size_t most_waiting = std::clamp(std::thread::hardware_concurrency(), 2U, 4U);
    const InterruptGuard guard;
    for (std::size_t index = 0; index < jobs_.size() && !was_interrupted() && drawable_; ++index) {
      start(jobs_[index]);
      while (!started_.empty() && (started_.size() > most_waiting || started_.front().is_ready())) {
        finish_oldest();
      }
    }
    while (!started_.empty()) {
      finish_oldest();
    }
    return report();
  }

 private:
  struct Started {
    const BakeJob* job = nullptr;
    detail::Disk read;
    Status status;
    std::future<Result<EncodedSheet>> sheet;  ///< None if it has failed or is up to date.

    [[nodiscard]] bool is_ready() const {
      return !sheet.valid() ||
             sheet.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
    }
  };

  void start(const BakeJob& job) {
    Started started{&job, material_files_, job.refusal};
    try {
      started.status = job.refusal ? open_and_draw(started) : job.refusal;
    } catch (const std::bad_alloc&) {
      started.status = out_of_memory(job.input.path);
    }
    if (drawable_ && (started.status || !was_interrupted())) {
      started_.push_back(std::move(started));
    }
  }

  Status open_and_draw(Started& started) {
    const detail::Input& input = started.job->input;
    const detail::RenderRequest& look = options_.request.look;
    if (input.is_model) {
      ACTORFX_TAKE(Model model, started.read.model(input.path));
      // One list serves a folder of models, of which each has only some of the parts.
      std::vector<Error> missing;
      for (const std::string& part : look.hide) {
        if (const Status hidden = hide_parts(model, {part}); !hidden) {
          missing.push_back(hidden.error());
        }
      }
      return draw(started, missing, model);
    }
    detail::SpriteRequest request{input.path};
    if (look.grid && !detail::is_descriptor(input.path)) {
      request.grid = Grid{*look.grid, look.grid_margin.value_or(0), look.grid_spacing.value_or(0)};
    }
    ACTORFX_TAKE(const LoadedAtlas sprite, started.read.sprite(request));
    return draw(started, sprite.atlas.warnings, sprite.atlas, sprite.image);
  }

  template <class... Opened>
  Status draw(Started& started, const std::vector<Error>& warnings, const Opened&... opened) {
    const BakeJob& job = *started.job;
    detail::Hash made_from = settings_;
    made_from.add(started.read.digest());
    if (!options_.force && is_up_to_date(job, made_from.value)) {
      return {};
    }
    if (!gpu_) {
      Result<Gpu> gpu = Gpu::open();
      if (!gpu) {
        return drawable_ = gpu.error();
      }
      gpu_ = *std::move(gpu);
    }
    std::optional<Progress> progress;
    const auto on_cell = [&](std::size_t done, std::size_t total) {
      (progress ? *progress : progress.emplace(static_cast<int>(total)))
          .show(static_cast<int>(done));
      return InterruptGuard::check(job.input.path);
    };
    ACTORFX_TAKE(detail::DrawnSheet sheet,
                 baker_.draw(gpu_->device, job.input.name, opened..., on_cell));
    sheet.warnings.insert(sheet.warnings.begin(), warnings.begin(), warnings.end());
    // Where no thread can be had, it is done here when it is asked for.
    started.sheet = std::async(
        std::launch::async | std::launch::deferred,
        [this, made_from, drawn = std::make_shared<detail::DrawnSheet>(std::move(sheet))] {
          return encode_sheet(*drawn, options_.request, made_from.value);
        });
    return {};
  }

  /// Gives what to say of it.
  Result<std::string> write(Started& started, std::vector<Error>& warnings) {
    ACTORFX_TRY(started.status);
    if (!started.sheet.valid()) {
      ++up_to_date_;
      return std::string("up to date");
    }
    try {
      ACTORFX_TAKE(const EncodedSheet sheet, started.sheet.get());
      ACTORFX_TRY(write_sheet(*started.job, sheet, started.read));
      ++baked_;
      warnings = sheet.warnings;
      const std::size_t files = started.job->input.files.size();
      const bool is_run = files > 1 && started.job->input.path != started.job->input.files.front();
      return std::to_string(sheet.cells) + (sheet.cells == 1 ? " cell, " : " cells, ") +
             std::to_string(sheet.size.width) + "x" + std::to_string(sheet.size.height) +
             (is_run ? ", from " + std::to_string(files) + " numbered files" : "");
    } catch (const std::bad_alloc&) {
      return out_of_memory(started.job->input.path);
    }
  }

  void finish_oldest() {
    const BakeJob& job = *started_.front().job;
    std::vector<Error> warnings;
    const Result<std::string> news = write(started_.front(), warnings);
    started_.pop_front();
    if (!news) {
      Error error = news.error();
      // An error about an effect's code, or about no file, must still say which input it stopped.
      if (error.file.empty()) {
        error.file = job.input.path;
      } else if (error.file != job.input.path) {
        error = {job.input.path, 0, Error{error.file, error.line, error.cause}.message(),
                 error.cure};
        error.cause.pop_back();
      }
      failures_.push_back(std::move(error));
    }
    print_news("[" + std::to_string(&job - jobs_.data() + 1) + "/" + std::to_string(jobs_.size()) +
               "] " + job.subfolder + job.input.name + ": " + (news ? *news : "failed"));
    print_warnings(warnings);
  }

  [[nodiscard]] bool report() const {
    const std::size_t left = jobs_.size() - baked_ - up_to_date_ - failures_.size();
    if (drawable_) {
      print_news(std::to_string(baked_) + " baked, " + std::to_string(up_to_date_) +
                 " up to date, " + std::to_string(failures_.size()) + " failed");
    }
    std::for_each(failures_.begin(), failures_.end(), print_error);
    if (!drawable_) {
      print_error(drawable_.error());
    } else if (left > 0) {
      print_error({"", 0, "interrupted, with " + std::to_string(left) + " still to bake",
                   "The finished sheets are kept, so the same command goes on from here"});
    }
    return failures_.empty() && left == 0;
  }

  const BakeOptions& options_;
  detail::Disk material_files_;
  std::optional<Gpu> gpu_;  ///< Opened for the first sheet that is not up to date.
  detail::SheetBaker baker_;
  detail::Hash settings_;
  std::vector<BakeJob> jobs_;
  std::deque<Started> started_;  ///< In the order of `jobs_`.
  Status drawable_;              ///< Fails if there is no GL, which ends the run.
  std::size_t baked_ = 0;
  std::size_t up_to_date_ = 0;
  std::vector<Error> failures_;
};

}  // namespace

bool run_bake(const BakeOptions& options) { return BakeRun(options).run(); }

}  // namespace actorfx::cli
