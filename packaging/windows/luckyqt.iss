; package_windows.py defines Version, App and Icon.

[Setup]
AppId=LuckyQt
AppName=LuckyQt
AppVersion={#Version}
AppPublisher=The LuckyQt contributors
DefaultDirName={autopf}\LuckyQt
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
LicenseFile={#App}\licenses\LuckyQt.txt
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\luckyqt-gui.exe
ChangesAssociations=yes
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An earlier release's metadata would offer its plugins again.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Registry]
Root: HKA; Subkey: "Software\Classes\.luckyqt"; ValueType: string; ValueData: "LuckyQt.Machine"; Flags: uninsdeletevalue uninsdeletekeyifempty
Root: HKA; Subkey: "Software\Classes\LuckyQt.Machine"; ValueType: string; ValueData: "LuckyQt machine"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\LuckyQt.Machine\DefaultIcon"; ValueType: string; ValueData: "{app}\luckyqt-gui.exe,0"
Root: HKA; Subkey: "Software\Classes\LuckyQt.Machine\shell\open\command"; ValueType: string; ValueData: """{app}\luckyqt-gui.exe"" ""%1"""

[Icons]
Name: "{autoprograms}\LuckyQt"; Filename: "{app}\luckyqt-gui.exe"
Name: "{autodesktop}\LuckyQt"; Filename: "{app}\luckyqt-gui.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\luckyqt-gui.exe"; Description: "{cm:LaunchProgram,LuckyQt}"; Flags: nowait postinstall skipifsilent
