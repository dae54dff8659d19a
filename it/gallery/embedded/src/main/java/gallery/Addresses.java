package gallery;

public final class Addresses {
    private Addresses() {}

    public static String network(String address) {
        return address == null ? null : address.replaceFirst("\\.\\d+$", "");
    }
}
