#pragma once

#include "ui/document/work_folder.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/scene/pair_scene.hpp"

namespace throng::gui {

/// One side of a comparison.
struct PairSide {
    TemporaryFile history;
    std::shared_ptr<const Scenario> scenario;  ///< that the history is of; null for a file of the user's
    bool isRecorded = false;                   ///< else the scenario is yet to be run into the file
};

/// Runs what two sides lack, and then makes their scenes, all in the background.
class PairJob : public QObject {
    Q_OBJECT

public:
    /// What the controls need to know of the two runs.
    struct Facts {
        std::array<std::string, 2> names;
        std::vector<std::string> storeys;  ///< that both have
        double start = 0;
        double end = 0;  ///< of the longer
    };

    explicit PairJob(std::array<PairSide, 2> sides);

    /// The runs stop when the job is destroyed.
    void start();

    /// Gives up the scene that is being made.
    void cancel();

    /// Makes A of B, and B of A.
    void swap();

    /// Once there are facts. With `supersede`, the scene that is being made is given up.
    void show(const render::PairSpec& spec, bool supersede);

    [[nodiscard]] const std::array<PairSide, 2>& sides() const { return sides_; }
    [[nodiscard]] const std::optional<Facts>& facts() const { return facts_; }

signals:
    /// `share` is from 0 to 1.
    void progressed(const QString& text, double share);
    void opened();
    void made(const throng::scene::PairScene& scene, const throng::render::PairSpec& spec);
    void failed(const QString& message);

private:
    std::array<PairSide, 2> sides_;
    std::optional<Facts> facts_;
    std::shared_ptr<scene::PairReel> reel_;  ///< only the jobs of `maker_` use it
    Worker runner_;
    Worker maker_;
};

}  // namespace throng::gui
