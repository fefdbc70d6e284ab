# PyInstaller's recipe. Run it through build.py, which first stages LuckyQt and draws the icons.
import sys
from pathlib import Path

import modules
from icons import MAC_ICON, WINDOWS_ICON
from layout import APP, APP_ID, MAC_APP, NOTICES, PACKAGING, STAGE, project
from libraries import is_from_linux, is_wanted
from notices import gather_notices

LAUNCHERS = PACKAGING / "launchers"
PACK_TYPE = f"{APP_ID}.machine"

found = Analysis(
    [str(LAUNCHERS / f"{kind}_launcher.py") for kind in ("console", "windowed")],
    pathex=[str(STAGE)],
    runtime_hooks=[str(LAUNCHERS / "first_hook.py")],
    hiddenimports=modules.included(),
    excludes=modules.excluded(),
    datas=modules.data_files(),
)
files = list(filter(is_wanted, found.binaries + found.datas))
gather_notices([Path(entry[1]) for entry in files if is_from_linux(entry)])
archive = PYZ(found.pure)


def program(name, console):
    other = "windowed_launcher" if console else "console_launcher"
    return EXE(
        archive,
        [script for script in found.scripts if script[0] != other],
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(WINDOWS_ICON) if sys.platform == "win32" else None,
    )


folder = COLLECT(program("luckyqt", True), program("luckyqt-gui", False), files, name=APP.name)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(NOTICES), prefix="licenses"),  # Now, as a later copy would break the signature.
        name=MAC_APP.name,
        icon=str(MAC_ICON),
        bundle_identifier=APP_ID,
        version=project().version,
        info_plist={
            "CFBundleExecutable": "luckyqt-gui",
            "LSBackgroundOnly": False,
            "LSApplicationCategoryType": "public.app-category.casino-games",
            "LSMinimumSystemVersion": "14.4",  # What Qt 6.12 is built for.
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "Bingo is played over the local network.",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "LuckyQt machine",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [PACK_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": PACK_TYPE,
                    "UTTypeDescription": "LuckyQt machine",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["luckyqt"]},
                }
            ],
        },
    )
