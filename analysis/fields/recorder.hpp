#pragma once

#include "analysis/fields/accumulator.hpp"

namespace throng {

/// Writes a run's history and sums its fields while it steps. The results are exactly those that `analyse`
/// gives of the file.
class Recorder final : public FrameSink {
public:
    /// `file` must not exist. `record` is that of the running simulation, and must outlive the recorder.
    /// Throws InputError if the options do not fit its floor.
    Recorder(const std::filesystem::path& file, const RunRecord& record, const FieldOptions& options);
    ~Recorder() override;

    void add(const Frame& frame) override;

    [[nodiscard]] std::size_t frameCount() const;

    /// Once the run is concluded, completes the history, and goes over its frames for what depends on who
    /// left and when. Throws InputError if no frame was in the window.
    Analysis finish();

    /// The same, for the fields alone.
    Fields finishFields();

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace throng
