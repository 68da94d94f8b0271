# Takes files from any Debian suite, for any architecture, without installing them.

# private_apt SUITE ARCHITECTURE   writes an apt.conf for them into the current folder
private_apt() {
    local codename mirror
    codename=$(source /etc/os-release && echo "$VERSION_CODENAME")
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $codename" 'Component: main' | sed -n 1p)
    [[ $mirror ]] || fail "apt has no source for Debian $codename to take the mirror from"

    mkdir -p lists/partial archives/partial
    printf "%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main\n" deb deb-src >suite.list
    cat >apt.conf <<CONF
Dir::State "$PWD";
Dir::State::status "/dev/null";
Dir::Cache "$PWD";
Dir::Etc::SourceList "$PWD/suite.list";
Dir::Etc::SourceParts "-";
Acquire::Languages "none";
APT::Architecture "$2";
APT::Architectures { "$2"; };
APT::Sandbox::User "root";
CONF
    apt-get -c apt.conf -qq --error-on=any update
}
