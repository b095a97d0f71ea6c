#include "ui/document/work_folder.hpp"

#include <QStandardPaths>
#include <QUuid>

#include "core/scenario/scenario_file.hpp"
#include "ui/document/document.hpp"

namespace throng::gui {
namespace {

constexpr const char* kScenarioName = "unsaved.json";
constexpr const char* kOriginName = "origin";

QDir root() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/work"};
}

std::optional<WorkFolder::Unsaved> unsavedIn(const QDir& folder) {
    if (!folder.exists(kScenarioName)) return {};
    QFile origin(folder.filePath(kOriginName));
    return WorkFolder::Unsaved{
        loadDraft(folder.filePath(kScenarioName).toStdString()),
        origin.open(QIODevice::ReadOnly) ? QString::fromUtf8(origin.readAll()) : QString()};
}

}  // namespace

WorkFolder::WorkFolder()
    : folder_(root().filePath(QUuid::createUuid().toString(QUuid::Id128))), lock_(folder_.path() + ".lock") {
    // The lock comes first, or another window could take the new folder for an orphan.
    if (!root().mkpath(".") || !lock_.tryLock() || !folder_.mkpath("."))
        throw std::runtime_error("cannot create the work folder " + folder_.path().toStdString());
}

WorkFolder::~WorkFolder() {
    folder_.removeRecursively();
}

TemporaryFile WorkFolder::newHistory() {
    const auto discard = [sweeper = sweeper_](const std::filesystem::path* file) {
        std::error_code ignored;
        std::filesystem::remove(*file, ignored);
        delete file;
    };
    return {new std::filesystem::path(folder_.filePath(QString("%1.throng").arg(++histories_)).toStdString()),
            discard};
}

void WorkFolder::keep(const QString& path, const std::optional<Unsaved>& unsaved) {
    QDir folder(path);
    if (!unsaved) {
        folder.remove(kScenarioName);
        return;
    }
    saveText(folder.filePath(kOriginName), unsaved->file.toStdString());
    saveText(folder.filePath(kScenarioName), toJson(unsaved->scenario));
}

void WorkFolder::offerOrphans(const std::function<Fate(const Unsaved&)>& ask) const {
    for (const QFileInfo& entry : root().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QLockFile lock(entry.filePath() + ".lock");
        lock.setStaleLockTime(0);  // stale only once its process is gone, however old it is
        if (!lock.tryLock()) continue;
        QDir orphan(entry.filePath());
        for (const QString& history : orphan.entryList({"*.throng*"})) orphan.remove(history);
        Fate fate = Fate::Discard;
        try {
            if (const auto unsaved = unsavedIn(orphan)) {
                fate = ask(*unsaved);
                if (fate == Fate::Adopt) keep(path(), unsaved);
            }
        } catch (const InputError&) {
            fate = Fate::Leave;  // it may be that of a newer version
        }
        if (fate != Fate::Leave) orphan.removeRecursively();
        if (fate == Fate::Adopt) return;
    }
}

}  // namespace throng::gui
