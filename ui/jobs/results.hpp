#pragma once

#include "analysis/measures/measures.hpp"
#include "analysis/replay/replay.hpp"
#include "ui/document/document.hpp"
#include "ui/jobs/recording.hpp"
#include "ui/jobs/worker.hpp"
#include "ui/render/figure.hpp"

namespace throng::gui {

/// How the user wants to look at a run.
struct Inspection {
    FieldOptions fields;
    render::ViewSpec view{.queues = true};
    bool people = true;

    [[nodiscard]] FieldOptions options() const { return render::optionsToShow(view.field.name, fields); }
};

/// The run that is on show, and its fields, people and paths, which it works out in the background.
class Results : public QObject {
    Q_OBJECT

public:
    explicit Results(const Document& document);

    /// None before the first run.
    [[nodiscard]] const std::shared_ptr<const Recording>& recording() const { return recording_; }
    [[nodiscard]] bool isFinished() const { return recording_ && recording_->file; }

    /// The document has changed since the run.
    [[nodiscard]] bool isStale() const { return stale_; }
    [[nodiscard]] bool isAnalysing() const { return analyser_.isBusy() || drawer_.isBusy(); }

    /// Of the run on show, or else of the document.
    [[nodiscard]] bool hasSmoke() const;

    /// Shows a finished run at its end.
    void show(std::shared_ptr<const Recording> recording);

    // A run that goes on brings its own fields and moments.
    void showLive(std::shared_ptr<const Recording> recording, std::shared_ptr<const Fields> fields,
                  const QString& problem);
    void showLive(std::shared_ptr<const detail::Moment> moment, std::optional<Steering> steering);

    void clear();

    [[nodiscard]] const Inspection& inspection() const { return inspection_; }
    void inspect(const Inspection& inspection);

    /// The time asked for. The moment on show follows as soon as it is read.
    [[nodiscard]] double time() const { return time_; }
    void setTime(double time);

    void choose(std::optional<std::uint32_t> person);

    [[nodiscard]] const std::shared_ptr<const detail::Moment>& moment() const { return moment_; }
    [[nodiscard]] std::optional<std::uint32_t> chosen() const { return chosen_; }

    /// Of the chosen person at the moment on show. In a replay it is known once a repeat of the run has come
    /// that far.
    [[nodiscard]] std::optional<Steering> steering() const;

    /// At the document's lines and areas. Null until a finished run has been analysed.
    [[nodiscard]] const std::shared_ptr<const Measures>& measures() const { return measures_; }
    [[nodiscard]] const std::shared_ptr<const Fields>& fields() const { return fields_; }

    /// Of the whole building at the timeline's time, for drawLiveField. Null unless a live field is on show.
    [[nodiscard]] const std::shared_ptr<const Fields>& liveFields() const { return live_.fields; }

    /// Null until the queues of a finished, simulated run have been asked for and counted.
    [[nodiscard]] const std::shared_ptr<const detail::DoorLog>& doors() const { return doors_; }

    /// Of the level on show, or for a moment of the one before. Needs a recording.
    [[nodiscard]] render::Figure figure() const;

    /// Why something of the run cannot be shown; else empty.
    [[nodiscard]] const QString& problem() const { return problem_; }

signals:
    /// The recording, whether it is stale, or the problem.
    void changed();
    void inspectionChanged();
    void fieldChanged();
    void timeChanged();

    /// The people, the smoke, the queues, or the values of a live field.
    void momentChanged();
    void chosenChanged();
    void analysingChanged();

private:
    struct Reel;
    struct LiveReel;
    struct SmokeReel;

    struct LiveField {
        std::shared_ptr<const render::PlanDrawing> plan;
        std::shared_ptr<const render::FieldDrawing> drawing;
        std::shared_ptr<const Fields> fields;
    };

    void adopt(std::shared_ptr<const Recording> recording);
    void analyse();
    void redraw();
    void showDrawn(const std::shared_ptr<const render::PlanDrawing>& plan,
                   const std::shared_ptr<const render::FieldDrawing>& drawing);
    void readMoment();
    void readSmoke();
    void explainMissingSmokeField();
    void readLiveField();
    void showLiveField(const LiveField& live);
    void dropLiveField();
    void countQueues();
    void track(std::uint32_t person);
    void setProblem(const QString& problem);
    void dropFields(const QString& problem);

    const Document& document_;
    Inspection inspection_;
    std::shared_ptr<const Recording> recording_;
    bool stale_ = false;
    QString problem_;

    FieldOptions analysed_;  ///< what the last analysis was asked for
    Gauges gauges_;          ///< likewise
    std::shared_ptr<const Measures> measures_;
    std::shared_ptr<const Fields> fields_;
    std::shared_ptr<const render::PlanDrawing>
        plan_;  ///< of the storey that `drawing_` is of; null until it is drawn
    std::shared_ptr<const render::FieldDrawing> drawing_;
    bool drawingIsOld_ = false;  ///< of the run before

    double time_ = 0;
    std::shared_ptr<Reel> reel_;
    std::shared_ptr<const detail::Moment> moment_;
    std::optional<std::uint32_t> chosen_;
    detail::Track path_;
    std::vector<Steering> trace_;  ///< by frame; in a run that goes on, only the latest

    std::shared_ptr<LiveReel> liveReel_;
    LiveField live_;
    std::shared_ptr<const detail::DoorLog> doors_;
    std::shared_ptr<SmokeReel> smokeReel_;
    std::shared_ptr<const render::SmokeVeil> smoke_;

    Worker analyser_;
    Worker drawer_;
    Worker reader_;
    Worker tracker_;
    Worker follower_;  ///< of the live field
    Worker counter_;   ///< of the queues
    Worker veiler_;    ///< of the smoke
};

}  // namespace throng::gui
