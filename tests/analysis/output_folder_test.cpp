#include "analysis/export/output_folder.hpp"

#include "tests/support/checks.hpp"

using namespace throng::test;
using throng::detail::OutputFolder;
namespace fs = std::filesystem;

class OutputFolderTest : public QObject {
    Q_OBJECT

private slots:
    void anEarlierResultStandsUntilTheNewOneIsWhole() {
        Scratch scratch;
        for (const char* name : {"a.csv", "stale.png", "h.throng", "notes.txt"}) scratch.write(name, "old");
        for (const bool publish : {false, true}) {
            {
                OutputFolder folder(scratch / "");
                std::ofstream(folder.stageInSight("h.throng")) << "new";
                folder.retire("stale.png");
                folder.write("a.csv", [](std::ostream& out) { out << "new"; });
                if (publish) folder.publish();
            }
            QCOMPARE(contentOf(scratch / "a.csv"), publish ? "new" : "old");
            QCOMPARE(contentOf(scratch / "h.throng"), publish ? "new" : "old");
            QCOMPARE(fs::exists(scratch / "h.partial.throng"), !publish);
            QCOMPARE(fs::exists(scratch / "stale.png"), !publish);
        }
        QCOMPARE(contentOf(scratch / "notes.txt"), "old");
        QCOMPARE(std::distance(fs::directory_iterator(scratch / ""), {}), 3);
    }

    void anExchangeThatFailsHalfwayIsUndone() {
        Scratch scratch;
        for (const char* name : {"a.csv", "stale.png", "last.json"}) scratch.write(name, "old");
        fs::create_directories(scratch / "c.csv/in the way");
        {
            OutputFolder folder(scratch / "");
            folder.retire("stale.png");
            for (const char* name : {"a.csv", "b.csv", "c.csv", "last.json"})
                folder.write(name, [](std::ostream& out) { out << "new"; });
            QVERIFY_THROWS_EXCEPTION(fs::filesystem_error, folder.publish());
        }
        for (const char* name : {"a.csv", "stale.png", "last.json"})
            QCOMPARE(contentOf(scratch / name), "old");
        QCOMPARE(std::distance(fs::directory_iterator(scratch / ""), {}), 4);
    }

    void aFailedWriteIsAnError() {
        const Scratch scratch;
        OutputFolder folder(scratch / "out");
        const auto fail = [](std::ostream& out) { out.setstate(std::ios::badbit); };
        QVERIFY_THROWS_EXCEPTION(std::system_error, folder.write("a.csv", fail));
    }

    void aFolderHasOneWriterAtATime() {
        Scratch scratch;
        const auto claim = [&](const char* name) {
            return refusalOf([&] { const OutputFolder folder(scratch / name); });
        };
        {
            const OutputFolder first(scratch / "out");
            CHECK_CONTAINS(claim("out"), "another run is writing to this folder");
        }
        QCOMPARE(claim("out"), "no error");
        scratch.write("file", "");
        CHECK_CONTAINS(claim("file"), "cannot be used as the output folder");
    }
};

QTEST_APPLESS_MAIN(OutputFolderTest)
#include "output_folder_test.moc"
