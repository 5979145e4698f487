#pragma once

#include <memory>

#include "commands.hpp"
#include "io/frame_writer.hpp"
#include "scene/bake.hpp"

namespace actorfx::cli {

/// The writer that the output's name and the bake's timeline call for.
Result<std::unique_ptr<detail::FrameWriter>> open_frame_writer(const RenderOptions& options,
                                                               const detail::Bake& bake,
                                                               detail::OutputSet& files);

/// Whether the output is a PNG of one picture, rather than a sheet or an animation.
bool is_one_still(const RenderOptions& options, const detail::Bake& bake);
bool is_sheet(const RenderOptions& options, const detail::Bake& bake);

}  // namespace actorfx::cli
